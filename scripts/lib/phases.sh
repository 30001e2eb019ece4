# shellcheck shell=bash
# Sourced by .ci/run, after deps.sh. Runs commands as named phases, some in the background, and reports their times.
: "${root:?}"

phase_logs=$root/build/ci-logs
phase_names=()
background_names=()
rm -rf "$phase_logs"
mkdir -p "$phase_logs"

# run_timed NAME COMMAND...: runs COMMAND, and writes its outcome, start and duration to NAME.result.
# It is called in a subshell and never as a condition, so that `set -e` still holds inside a function given as COMMAND.
run_timed() {
  result_file=$phase_logs/$1.result outcome=FAILED start=$SECONDS
  shift
  # Bash would make a background job ignore Ctrl-C.
  trap - INT
  trap 'echo "$outcome $start $((SECONDS - start))" >"$result_file"' EXIT
  "$@"
  outcome=passed
}

# phase NAME COMMAND...: runs COMMAND, and shows its output as it comes.
phase() {
  phase_names+=("$1")
  say "Phase: $1"
  (run_timed "$@" 2>&1 | tee "$phase_logs/$1.log") &
  wait $! || true
}

# background_phase NAME COMMAND...: starts COMMAND. Its output is kept until finish_phases.
background_phase() {
  phase_names+=("$1")
  background_names+=("$1")
  say "Phase, in the background: $1"
  (run_timed "$@") >"$phase_logs/$1.log" 2>&1 &
}

has_passed() { [[ $(cat "$phase_logs/$1.result") = passed* ]]; }

print_times() {
  local name outcome start duration
  printf '%-16s %7s %7s\n' Phase Start Took
  for name in "${phase_names[@]}"; do
    read -r outcome start duration <"$phase_logs/$name.result" || outcome=KILLED start=0 duration=0
    printf '%-16s %5d s %5d s  %s\n' "$name" "$start" "$duration" "$outcome"
  done
  printf '%-24s %5d s\n' Total "$SECONDS"
}

# Waits for the background phases and shows their output. If any phase has failed, it repeats the end of that
# phase's output and exits.
finish_phases() {
  local name failed=()
  wait
  for name in "${background_names[@]}"; do
    say "Output of the phase: $name"
    cat "$phase_logs/$name.log"
  done
  background_names=()
  for name in "${phase_names[@]}"; do has_passed "$name" || failed+=("$name"); done
  [ ${#failed[@]} -gt 0 ] || return 0
  for name in "${failed[@]}"; do
    say "FAILED: $name. All its output is in build/ci-logs/$name.log, which ends with:"
    tail -n 40 "$phase_logs/$name.log"
  done
  print_times
  die "these phases failed: ${failed[*]}"
}
