# shellcheck shell=bash
# What the scripts share: messages, getting what is missing, and the build. All that it prints goes to standard error.

root=$(CDPATH='' cd "${BASH_SOURCE[0]%/*}/.." && pwd -P)
build=$root/build
venv=$build/venv
cache=${XDG_CACHE_HOME:-$HOME/.cache}/minflip

say() { echo "${0#"${0%/*/*}"/}: $*" >&2; }

# Status 2 means that something is missing, as opposed to a build or a test that failed.
die() {
  say "$*"
  exit 2
}

has() { command -v "$1" >/dev/null; }

# Whether the program $1 is on PATH at version $2 or later.
has_version() {
  local found
  has "$1" && found=$("$1" --version 2>/dev/null | grep -Eo '[0-9]+\.[0-9]+(\.[0-9]+)?' | sed -n 1p) &&
    [[ $(printf '%s\n' "$found" "$2" | sort -V | sed -n 1p) == "$2" ]]
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Installs those of the packages that are missing. Fails, at once and in silence, where that cannot be tried.
install_debian() {
  local as_root=() missing=() package
  has apt-get || return 1
  for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo && { [[ -t 2 ]] || sudo -n true 2>/dev/null; } || return 1
    as_root=(sudo)
  fi
  say "installing ${missing[*]}${as_root[*]:+ with sudo}"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true # one broken source need not stop the rest
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" \
    >&2 </dev/null
}

# Installs version $2 of the conda-forge package $1 in the cache, unless an earlier run has finished doing so.
install_conda() {
  local prefix=$cache/$1-$2
  [[ -e $prefix/.complete ]] && return
  has micromamba || die "needs micromamba to install $1 $2 with"
  say "installing $1 $2 from conda-forge into $prefix"
  mkdir -p "$cache"
  rm -rf "$prefix"
  MAMBA_ROOT_PREFIX=$cache/mamba micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1=$2" >&2 ||
    die "micromamba could not install $1 $2"
  touch "$prefix/.complete"
}

# Ninja, or else Make. The header libraries need no root, as CMake gets any that the system lacks.
get_build_tools() {
  local missing=()
  has "${CXX:-c++}" || has clang++ || missing+=(g++)
  has cmake || missing+=(cmake)
  has ninja || has make || missing+=(ninja-build)
  ((${#missing[@]} == 0)) || install_debian "${missing[@]}" ||
    die "install ${missing[*]} first (on Debian, as root: apt-get install ${missing[*]})"
  has_version cmake 3.24 || die "install CMake 3.24 or later first (pip install cmake gives one)"
  if ((EUID == 0)); then
    install_debian libhwy-dev libfmt-dev libtomlplusplus-dev rapidjson-dev libutfcpp-dev libfast-float-dev \
      nlohmann-json3-dev libcli11-dev libboost-dev liblemon-dev || true
  fi
  if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}
}

# Copies of the project share their compiled files if each is under the folder $1 and is built in its own build/.
use_ccache() {
  has ccache && has "${CXX:-c++}" || return 0
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$1 CCACHE_NOHASHDIR=1
  export CXX=${CXX:-c++} # pip would call it g++, which ccache takes for another compiler
}

# Runs a command while no other script builds, as both ends of a pipeline may want to.
alone() (
  mkdir -p "$build" 2>/dev/null || true
  [[ -w $build ]] || die "cannot write to $build; work in a clone of your own"
  exec 9>>"$build/.lock"
  if has flock && ! flock -n 9; then
    say "waiting for another build"
    flock 9
  fi
  "$@"
)

configure() { cmake -S "$root" -B "$build" "$@" >&2 </dev/null; }
compile() { cmake --build "$build" "$@" >&2 </dev/null; }

# The pinned Python tools. `import minflip` there finds the module of the build, once it is built.
get_venv() {
  local pins=$root/scripts/requirements.txt python=${PYTHON:-python3}
  cmp -s "$pins" "$venv/installed" && [[ -x $venv/bin/python ]] && return
  local complete='import ensurepip, os, sys, sysconfig
sys.exit(sys.version_info < (3, 11) or not os.path.exists(sysconfig.get_path("include") + "/Python.h"))'
  "$python" -c "$complete" 2>/dev/null || { install_debian python3-venv python3-dev && "$python" -c "$complete"; } ||
    die "install Python 3.11 or later with its headers (on Debian, as root: apt-get install python3-venv python3-dev)"
  say "installing the Python tools in $venv"
  "$python" -m venv --clear "$venv" >&2
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$pins" >&2 ||
    die "pip could not install $pins"
  echo "$build/python" >"$("$venv/bin/python" -c 'import site; print(site.getsitepackages()[0])')/minflip.pth"
  cp "$pins" "$venv/installed"
}

# Runs the function PREFIX_PART for each part that is named, or else for all of PARTS, going on after a failure.
# usage: run_parts PREFIX "PARTS" [PART...]
# Outside CI, a part that was not named is skipped if what it needs cannot be had.
run_parts() {
  local prefix=$1 all=$2 named=$(($# > 2)) parts part began status outcome report=() failed=0
  shift 2
  read -ra parts <<<"${*:-$all}"
  for part in "${parts[@]}"; do
    [[ " $all " == *" $part "* ]] || die "usage: ${0##*/} [PART...], where the parts are: $all"
  done
  for part in "${parts[@]}"; do
    say "== $part"
    began=$SECONDS
    set +e # not `||`, which would turn off `set -e` inside the part as well
    (
      set -e
      "${prefix}_$part"
    )
    status=$?
    set -e
    outcome=passed
    if ((status == 2 && !named)) && [[ -z ${CI:-} ]]; then
      outcome="SKIPPED, as something is missing"
    elif ((status != 0)); then
      outcome=FAILED failed=1
    fi
    report+=("$(printf '%-12s %4d s  %s' "$part" $((SECONDS - began)) "$outcome")")
  done
  for part in "${report[@]}"; do say "$part"; done
  return $failed
}
