# shellcheck shell=bash
# What the scripts in this folder share. Source it.
set -euo pipefail
unset CDPATH

root=$(dirname -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")")
# shellcheck disable=SC2034 # The scripts use it.
readonly root

say() { printf '%s: %s\n' "$0" "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

conda_tool() { type -P micromamba || type -P mamba || type -P conda; }

# Otherwise the tools are the system's. Environments that are already installed need no conda tool.
uses_conda() { conda_tool >/dev/null || [[ -f $root/.env/build/.stamp ]]; }

# Prints how to run cmake, ninja or ctest.
build_tool() { if uses_conda; then echo "$root/.env/build/bin/$1"; else echo "$1"; fi; }

# Builds these targets, and the Python package too if a conda tool can install Python.
setup_with_python() {
  if conda_tool >/dev/null; then "$root/scripts/setup" python "$@"; else "$root/scripts/setup" "$@"; fi
}

# Installs those of these Debian packages that are missing.
debian_packages() {
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "installing with apt-get: ${missing[*]}"
  { "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}"; } ||
    fail "could not install them; as root, run: apt-get install ${missing[*]}"
}

# Prints how many jobs to run at once: one per core, while each has the memory to compile LLVM's headers.
job_count() {
  if [[ -n ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]]; then
    echo "$CMAKE_BUILD_PARALLEL_LEVEL"
    return
  fi
  local -r kib_per_job=1500000
  local cores kib limit=max
  cores=$(nproc)
  kib=$(awk '$1 == "MemAvailable:" { print $2 }' /proc/meminfo)
  # In a container, /proc/meminfo describes the host.
  [[ -r /sys/fs/cgroup/memory.max ]] && limit=$(</sys/fs/cgroup/memory.max)
  [[ $limit != max ]] && ((limit / 1024 < kib)) && kib=$((limit / 1024))
  local -r fitting=$((kib > kib_per_job ? kib / kib_per_job : 1))
  echo $((fitting < cores ? fitting : cores))
}
