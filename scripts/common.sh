# shellcheck shell=bash
# What the scripts share: finding sources, installing packages and making build folders.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
builds=$root/build-dev
jobs=${JOBS:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

say() {
    printf '\n== %s\n' "$*" >&2
}

die() {
    echo "dev: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "$output" >&2
    return 1
}

# The project's C sources and headers, relative to the root. A release's files are never edited, so
# later rules of layout and lint do not reach them.
c_files() {
    (cd "$root" && find include src samples tests web -name node_modules -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) \
        ! -path 'tests/released/*' -print | sort)
}

# Those of them that only Emscripten compiles.
web_c_files() {
    c_files | grep -E '^web/.*\.c$|/(canvas|web)\.c$'
}

# public_functions INCLUDE_FOLDER: the names of the functions that the headers there declare.
public_functions() {
    cat "$1"/mote/*.h | sed 's://.*::; /^#/d' | tr '\n;' ' \n' |
        sed -nE 's/.*MOTE_API[^(]*[ *](mote_[a-z0-9_]+)\(.*/\1/p' | sort -u
}

# packages COLUMN GROUP...: the names in one column of packages.txt.
packages() {
    awk -v column="$1" -v groups=" ${*:2} " 'index(groups, " " $1 " ") && $column != "-" {
        count = split($column, names, ",")
        for (i = 1; i <= count; i++) if (!seen[names[i]]++) printf "%s ", names[i]
    }' "$root/scripts/packages.txt"
}

list_packages() {
    local brew pip
    brew=$(packages 5 "$@" | sed 's/pip:[^ ]* //g')
    pip=$(packages 5 "$@" | tr ' ' '\n' | sed -n 's/^pip://p' | xargs)
    cat >&2 <<END
There is no apt here, so nothing is installed for you. If the build fails, this is what it needs:
  Fedora    sudo dnf install $(packages 3 "$@")
  Arch      sudo pacman -S --needed $(packages 4 "$@")
  Homebrew  brew install $brew${pip:+&& python3 -m pip install --user --break-system-packages $pip}
  MSYS2     pacboy -S $(packages 6 "$@")
END
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# The installed packages, and those that they stand in for: one maker's nodejs provides npm.
installed_packages() {
    dpkg-query -W -f '${db:Status-Abbrev} ${Package} ${Provides}\n' | sed -n 's/^[ih]i //p' | tr ' ,' '\n'
}

# need GROUP...: installs what is missing of those groups of packages.txt.
need() {
    if ! has_apt; then
        list_packages "$@"
        return
    fi
    local name installed missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    installed=$(installed_packages)
    for name in $(packages 2 "$@"); do
        grep -qxF "$name" <<<"$installed" || missing+=("$name")
    done
    ((${#missing[@]})) || return 0

    say "Installing with apt: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "there is no sudo; install those as root, then try again"
        apt=(sudo "${apt[@]}")
    fi
    # One dead source fails the update, yet the packages may well come from another.
    quietly "${apt[@]}" update || true
    quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
        die "apt could not install those packages"
}

# configure NAME OPTION...: sets up build-dev/NAME, afresh if it was last set up another way.
configure() {
    local folder=$builds/$1 settings="$root ${CC:-} ${*:2}"
    if [[ -f $folder/dev-settings && $(<"$folder/dev-settings") == "$settings" ]]; then
        return
    fi
    rm -rf "$folder"
    quietly meson setup "$folder" "$root" "${@:2}" && echo "$settings" >"$folder/dev-settings"
}

# compile NAME [TARGET...]
compile() {
    if [[ -t 1 ]]; then
        ninja -C "$builds/$1" -j "$jobs" -k 0 "${@:2}"
    else
        ninja -C "$builds/$1" -j "$jobs" -k 0 "${@:2}" | sed '/^\[[0-9]*\/[0-9]*\] /d; /^ninja: [En]/d'
    fi
}

# build_release TARGET...: the library, the tool and the samples, optimised, in build-dev/release.
build_release() {
    say "Building a release in build-dev/release"
    configure release -Dtool=enabled -Dsamples=enabled -Dtests=disabled && compile release "$@" >&2
}
