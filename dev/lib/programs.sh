# Finds each server's programs, and installs them into a cache folder when the machine has none.

# Servers refuse to run as root, and root's home is closed to the user they run as instead.
if [ "$(id -u)" = 0 ]; then
  cache=${TIDEMARK_DEV_CACHE:-/var/cache/tidemark-dev}
  unprivileged=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
else
  cache=${TIDEMARK_DEV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tidemark-dev}
  unprivileged=(env)
fi

# Sets `bin` to the folder of a server's programs, and `libraries` to the folders they link against.
locate() {
  local server=$1 program candidate
  local -a candidates=()
  case $server in
    mysql) program=mysqld ;;
    mariadb) program=mariadbd ;;
    postgresql) program=postgres ;;
    seaweedfs) program=weed ;;
    prometheus) program=promtool ;;
    sshd) program=sshd ;;
    chromium) program=chromedriver ;;
    temporal) program=temporal ;;
  esac
  while IFS= read -r candidate; do candidates+=("$candidate"); done < <(type -ap $program)
  for candidate in ${candidates[@]+"${candidates[@]}"} /usr/sbin/$program /usr/lib/postgresql/*/bin/$program \
    "$cache/$server"/{bin,usr/bin,usr/sbin,usr/lib/postgresql/*/bin}/$program; do
    [ -x "$candidate" ] || continue
    bin=$(dirname "$(readlink -f "$candidate")")
    libraries=
    case $candidate in
      "$cache/$server"/*)
        [ -e "$cache/$server/complete" ] || continue
        libraries=$(printf '%s:' "$cache/$server"/{usr/,}lib/*-linux-gnu)
        ;;
    esac
    if suitable "$server" "$(run "$bin/$program" --version 2>/dev/null)"; then return; fi
  done
  return 1
}

suitable() {
  case $1 in
    mysql) [[ $2 == *Ver* && $2 != *MariaDB* ]] ;; # MariaDB installs a mysqld too.
    mariadb) [[ $2 == *MariaDB* ]] ;;
    postgresql) [[ $2 =~ \)\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 15)) ;;
    *) true ;;
  esac
}

# Runs a program of the server last located, as the user that owns the servers' files.
run() {
  "${unprivileged[@]}" env LD_LIBRARY_PATH="${libraries%:}" "$@"
}

# The full path of a program that comes with the server last located. Distributions split them over bin and sbin.
companion() {
  PATH="$bin:$bin/../bin:$PATH" type -p "$1" || { echo "$1 is neither beside $bin nor on the PATH" >&2; return 1; }
}

install() {
  mkdir -p "$cache" || return
  (
    umask 022
    if type -p flock >/dev/null; then flock 9; fi
    if locate "$1"; then exit; fi
    case $1 in
      mysql) from_conda_forge mysql mysql-server mysql-client ;;
      mariadb) from_debian mariadb mariadb-server-core mariadb-client-core ;;
      postgresql) from_conda_forge postgresql 'postgresql>=15' || from_debian postgresql postgresql ;;
      seaweedfs) from_conda_forge seaweedfs seaweedfs ;;
      prometheus) from_debian prometheus prometheus ;; # conda-forge's lacks promtool.
      sshd) from_conda_forge sshd openssh ;;
      chromium) from_debian chromium chromium chromium-driver fonts-dejavu-core && wrap_chromium ;;
      temporal) from_conda_forge temporal temporalio-cli ;;
    esac && touch "$cache/$1/complete"
  ) 9>"$cache/lock"
}

from_conda_forge() {
  local prefix=$cache/$1 conda
  shift
  conda=$(type -p micromamba || type -p mamba || type -p conda) || return
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# Unpacks the packages and whatever they need that the machine lacks. Installs no service and needs no root.
from_debian() {
  local prefix=$cache/$1 package
  shift
  type -p apt-get >/dev/null || return
  rm -rf "$prefix"
  mkdir -p "$prefix"/apt/{lists,archives}/partial
  local apt=(apt-get -qq -o Debug::NoLocking=1 -o Dir::State::lists="$prefix/apt/lists"
    -o Dir::Cache="$prefix/apt" -o Dir::Cache::archives="$prefix/apt/archives")
  "${apt[@]}" update || return
  "${apt[@]}" install --download-only --no-install-recommends "$@" || return
  for package in "$prefix"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$prefix" || return; done
  rm -rf "$prefix/apt"
}

# Unpacked, the browser and its driver must be told where their libraries and fonts are.
wrap_chromium() {
  local prefix=$cache/chromium program
  mkdir -p "$prefix/bin" || return
  for program in chromium chromedriver; do
    {
      echo '#!/usr/bin/env bash'
      printf 'export LD_LIBRARY_PATH=%q\n' "$(shopt -s nullglob; IFS=:; set -- "$prefix"/{usr/,}lib/*-linux-gnu{,/pulseaudio/}; echo "$*")"
      printf 'export XDG_DATA_HOME=%q\n' "$prefix/usr/share"
      [ ! -e "$prefix/etc/fonts/fonts.conf" ] || printf 'export FONTCONFIG_PATH=%q\n' "$prefix/etc/fonts"
      printf 'exec %q "$@"\n' "$prefix/usr/lib/chromium/$program"
    } >"$prefix/bin/$program" && chmod +x "$prefix/bin/$program" || return
  done
}

remedy() {
  case $1 in
    mysql) echo "put MySQL's mysqld and mysql on the PATH, or install micromamba so that they can come from conda-forge" ;;
    mariadb) echo "put MariaDB's mariadbd, mariadb and mariadb-install-db on the PATH" ;;
    postgresql) echo "put the postgres program of PostgreSQL 15 or newer on the PATH, or install micromamba" ;;
    seaweedfs) echo "put SeaweedFS's weed on the PATH, or install micromamba" ;;
    prometheus) echo "put prometheus and promtool on the PATH" ;;
    temporal) echo "put Temporal's command, temporal, on the PATH, or install micromamba" ;;
    chromium) echo "put chromium and chromedriver on the PATH" ;;
    sshd) echo "put OpenSSH's sshd and ssh-keygen on the PATH, or install micromamba" ;;
  esac
}
