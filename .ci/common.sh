# Sourced by each script here. They share one folder outside the checkout: $WORK.
set -euo pipefail
cd "$(dirname "$0")/.."
export CI=true
unset PYTHONDONTWRITEBYTECODE # Or each new process would compile every library that it imports.

step() { printf '\n== %s (%s, at %d s)\n' "$1" "$(basename "$0")" "$SECONDS"; }

install_packages() {
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o Dpkg::Options::=--force-unsafe-io "$@" >/dev/null
}

if [[ ! -v WORK ]]; then
  export WORK=$(mktemp -d)
  trap 'rm -rf "$WORK"' EXIT
fi
if [[ ! -d $WORK/tools ]]; then
  python3 -m venv "$WORK/tools"
  "$WORK/tools/bin/pip" install -q build nanobind uv
  python3 .ci/lowest.py >"$WORK/lowest.txt"
fi
uv() { "$WORK/tools/bin/uv" --quiet "$@"; }

# Make and enter a new environment.
enter() {
  uv venv --clear --python "$WORK/tools/bin/python" "$WORK/$1"
  source "$WORK/$1/bin/activate"
}

# Make builds under the folder $1 refuse warnings, and share their objects with each other. For that
# the compiler must be given the same paths, which a build's own temporary folders would prevent.
share_builds_under() {
  export CCACHE_BASEDIR=$1 SKBUILD_BUILD_DIR=build/ci CMAKE_CXX_COMPILER_LAUNCHER=ccache
  CMAKE_ARGS="-Dnanobind_DIR=$("$WORK/tools/bin/python" -m nanobind --cmake_dir)"
  export CMAKE_ARGS="$CMAKE_ARGS -DCMAKE_COMPILE_WARNING_AS_ERROR=ON"
}
