package tidemark.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The secret behind the `hash` option. */
public final class HashKey {
  private static final String ALGORITHM = "HmacSHA256";
  private static final String CIPHER = "AES/GCM/NoPadding";
  private static final String FORMAT = "encrypted-1";
  private static final int NONCE_BYTES = 12;
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

  private final SecretKeySpec key;

  public HashKey(String secret) {
    this.key = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
  }

  /** Gives the HMAC of a text in hexadecimal. For one thread. */
  public UnaryOperator<String> hasher() {
    Mac mac = mac();
    return text -> HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
  }

  /** Whether a text has the form of a hash, under whatever key. */
  public static boolean couldHaveMade(String text) {
    return HASH.matcher(text).matches();
  }

  /** Tells one key from another without giving it away. */
  public String fingerprint() {
    return hasher().apply("\0fingerprint").substring(0, 16);
  }

  /** Keeps the digests in a checkpoint from confirming a guess at a hashed value. */
  public long digestSeed() {
    return HexFormat.fromHexDigitsToLong(hasher().apply("\0digest"), 0, 15);
  }

  /**
   * Text that only this key can read, and that shows any change. The nonce is a hash of the text,
   * so that it needs no randomness and is never used for another.
   */
  public String encrypt(String text) {
    byte[] nonce = Arrays.copyOf(derived("nonce " + text), NONCE_BYTES);
    Base64.Encoder base64 = Base64.getEncoder();
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(text.getBytes(UTF_8));
      return String.join(":", FORMAT, base64.encodeToString(nonce), base64.encodeToString(sealed));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + CIPHER, e);
    }
  }

  /** The text, unless it was changed, or was not encrypted under this key. */
  public Optional<String> decrypt(String encrypted) {
    String[] parts = encrypted.split(":", 3);
    if (parts.length < 3 || !parts[0].equals(FORMAT)) {
      return Optional.empty();
    }
    Base64.Decoder base64 = Base64.getDecoder();
    try {
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, base64.decode(parts[1]));
      return Optional.of(new String(cipher.doFinal(base64.decode(parts[2])), UTF_8));
    } catch (GeneralSecurityException | IllegalArgumentException | ProviderException damaged) {
      return Optional.empty();
    }
  }

  private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance(CIPHER);
    cipher.init(
        mode, new SecretKeySpec(derived("cipher"), "AES"), new GCMParameterSpec(128, nonce));
    return cipher;
  }

  /** It starts with a byte that no UTF-8 has, so no hashed value in a destination can equal it. */
  private byte[] derived(String purpose) {
    Mac mac = mac();
    mac.update((byte) 0xFF);
    return mac.doFinal(purpose.getBytes(UTF_8));
  }

  private Mac mac() {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + ALGORITHM, e);
    }
  }
}
