#!/usr/bin/env bash
# ./dev web [OPTION...]: builds the static site, and serves it.
source "$(dirname "$0")/common.sh"
source "$root/scripts/libraries.sh"
source "$root/scripts/site.sh"

usage() {
    cat <<'END'
usage: ./dev web [OPTION...]

Builds the site in build-dev/site, and serves it to this machine alone.

  --build-only  stop before serving
  --port PORT   default 8000
END
}

port=8000 serve=true
while (($#)); do
    case $1 in
    -h | --help) usage && exit ;;
    --build-only) serve=false ;;
    --port)
        port=${2:-}
        [[ $port =~ ^[1-9][0-9]{0,4}$ && $port -lt 65536 ]] || die "--port needs a number from 1 to 65535"
        shift
        ;;
    *) die "there is no option '$1'; see ./dev web --help" ;;
    esac
    shift
done

need build edit web
build_release src/cli/mote
say "Building for the browser in build-dev/web"
build_web site >&2
assemble_site "$builds/release/src/cli/mote"
echo "The site is in ${site#"$root"/}"
if $serve; then
    python3 -c 'import socket, sys; socket.create_server(("127.0.0.1", int(sys.argv[1])))' "$port" 2>/dev/null ||
        die "port $port is taken or not allowed; choose another with --port"
    echo "Open http://localhost:$port/ in a browser. Ctrl+C stops the server."
    exec python3 -m http.server --bind 127.0.0.1 --directory "$site" "$port" >/dev/null
fi
