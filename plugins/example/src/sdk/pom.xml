<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>example</artifactId>
  <version>1.0.0</version>

  <properties>
    <!-- The installation to build against. Override it with -Dtidemark.home=ABSOLUTE_PATH. -->
    <tidemark.home>/usr/lib/tidemark</tidemark.home>
    <tidemark.version>@project.version@</tidemark.version>
    <source.adapter>${tidemark.home}/sdk/lib/tidemark-adapters-source.jar</source.adapter>
    <destination.adapter>${tidemark.home}/sdk/lib/tidemark-adapters-destination.jar</destination.adapter>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <!-- Bundled: the driver, the adapters, and their pool. -->
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
    </dependency>
    <dependency>
      <groupId>tidemark</groupId>
      <artifactId>tidemark-adapters-source</artifactId>
      <version>${tidemark.version}</version>
      <scope>system</scope>
      <systemPath>${source.adapter}</systemPath>
    </dependency>
    <dependency>
      <groupId>tidemark</groupId>
      <artifactId>tidemark-adapters-destination</artifactId>
      <version>${tidemark.version}</version>
      <scope>system</scope>
      <systemPath>${destination.adapter}</systemPath>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
    </dependency>

    <!-- Not bundled. -->
    <dependency>
      <groupId>tidemark</groupId>
      <artifactId>tidemark-ports</artifactId>
      <version>${tidemark.version}</version>
      <scope>system</scope>
      <systemPath>${tidemark.home}/sdk/lib/tidemark-ports.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.pf4j</groupId>
      <artifactId>pf4j</artifactId>
      <version>@pf4j.version@</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.20</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>

    <!-- For the tests. -->
    <dependency>
      <groupId>tidemark</groupId>
      <artifactId>tidemark-testkit</artifactId>
      <version>${tidemark.version}</version>
      <scope>system</scope>
      <systemPath>${tidemark.home}/sdk/lib/tidemark-testkit.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <!-- Writes PF4J's index of extensions. From JDK 23 a processor runs only when named. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>org.pf4j</groupId>
              <artifactId>pf4j</artifactId>
              <version>@pf4j.version@</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <!-- Lists the libraries, so that Tidemark can tell when a copy of the plugin lacks one. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifest>
              <addClasspath>true</addClasspath>
            </manifest>
            <manifestEntries>
              <Class-Path>tidemark-adapters-source.jar tidemark-adapters-destination.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <descriptors>
            <descriptor>src/plugin/zip.xml</descriptor>
          </descriptors>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
