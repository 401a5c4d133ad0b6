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
