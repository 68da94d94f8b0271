# Sourced by the scripts. Messages go to stderr, because some scripts print a path on stdout.
set -euo pipefail
shopt -s inherit_errexit

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/queue_autoscale

say() { echo "==> $*" >&2; }

fail() { echo "error: $*" >&2; exit 1; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

php_version() { php -n -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;'; }

# Installs PHP if there is none, and the named parts of Debian's PHP. Any other PHP is used as it is.
need_php() {
    command -v php >/dev/null || need_packages php-cli
    [[ $(realpath "$(command -v php)") == /usr/bin/php* ]] || return 0
    need_packages "${@/#/php$(php_version)-}"
}

# The extension that is under test: the one named in the environment, else a fresh build.
extension_path() {
    realpath -e "${QUEUE_AUTOSCALE_EXTENSION:-$("$root/scripts/build")}"
}
