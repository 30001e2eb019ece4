#include "features/findings/repeats.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>
#include <unordered_map>

#include "base/text/text.h"

namespace wi::findings {
namespace {

constexpr std::size_t kMinFailuresInLoop = 4;
constexpr std::size_t kMinSuccessesInLoop = 5;
constexpr std::size_t kMinFailuresOfCommand = 5;
/// A cycle has at most this many other calls, such as a read and an edit, between two of the same.
constexpr std::size_t kMaxCallsBetween = 4;

std::vector<std::string_view> words_of(std::string_view command) {
  constexpr std::string_view kSeparators = " \t;&|()`'\"";
  std::vector<std::string_view> words;
  for (std::size_t start = command.find_first_not_of(kSeparators); start != std::string_view::npos;) {
    const std::size_t end = command.find_first_of(kSeparators, start);
    words.push_back(command.substr(start, end - start));
    start = command.find_first_not_of(kSeparators, end);
  }
  return words;
}

bool is_waiting(const ToolUse& use) {
  constexpr auto kWaitingWords =
      std::to_array<std::string_view>({"sleep", "wait", "watch", "--watch", "Start-Sleep"});
  if (use.role != ToolRole::Command) return use.role == ToolRole::Poll || use.waits_for_person();
  const std::vector<std::string_view> words = words_of(use.subject);
  return std::ranges::find_first_of(words, kWaitingWords) != words.end();
}

/// The positions in `Evidence::tool_calls` of calls that asked for the same thing.
using Run = std::vector<std::size_t>;

/// Decides whether one call repeats an earlier one as part of a loop. A position is an index into the calls.
class LoopRules {
 public:
  explicit LoopRules(std::span<const ToolUse* const> calls) : calls_(calls) {
    std::unordered_map<Digest, std::size_t> last_same;
    previous_same_.reserve(calls.size());
    for (const ToolUse* use : calls) {
      const std::size_t position = previous_same_.size();
      previous_same_.push_back(std::exchange(
          last_same.try_emplace(use->request ^ use->outcome, position).first->second, position));
    }
  }

  bool has_wait_between(std::size_t one, std::size_t next) const {
    return next - one - 1 <= kMaxCallsBetween &&
           std::ranges::any_of(std::span(calls_).subspan(one + 1, next - one - 1),
                               [](const ToolUse* use) { return is_waiting(*use); });
  }

  /// A new prompt ends a loop, since the person then asked for the call.
  bool continues_loop(std::size_t one, std::size_t next) const {
    const ToolUse& earlier = *calls_[one];
    const ToolUse& later = *calls_[next];
    const bool is_same_step = earlier.place == later.place && earlier.place.step != 0;
    if (earlier.outcome != later.outcome || earlier.place.entry != later.place.entry || is_same_step ||
        next - one - 1 > kMaxCallsBetween || has_wait_between(one, next))
      return false;
    if (later.has_failed()) return true;
    // A test that passes after each edit is no loop, so here the calls between must be repeats too. Those of
    // the first round cannot be yet.
    const bool is_first_round = previous_same_[one] == one;
    for (std::size_t between = one + 1; between < next && !is_first_round; ++between) {
      if (between - previous_same_[between] - 1 > kMaxCallsBetween) return false;
    }
    return true;
  }

 private:
  std::span<const ToolUse* const> calls_;
  /// For each call, this is the position of the last one with the same request and outcome, or else its own.
  std::vector<std::size_t> previous_same_;
};

class RepeatFinder {
 public:
  explicit RepeatFinder(const Evidence& evidence)
      : evidence_(evidence), calls_(evidence.tool_calls), rules_(calls_), is_in_loop_(calls_.size()) {
    std::unordered_map<Digest, Run> by_request;
    for (std::size_t position = 0; position < calls_.size(); ++position) {
      const ToolUse& use = *calls_[position];
      if (use.status != ToolStatus::Pending) by_request[use.request].push_back(position);
    }
    for (auto& [request, run] : by_request) {
      if (run.size() >= kMinFailuresInLoop && !is_polling(*calls_[run.front()]))
        same_requests_.push_back(std::move(run));
    }
    std::ranges::sort(same_requests_);
  }

  std::vector<Finding> find() && {
    std::vector<Run> loops;
    for (const Run& same : same_requests_) {
      for (Run& run :
           split(same, [&](std::size_t one, std::size_t next) { return rules_.continues_loop(one, next); })) {
        if (run.size() >= (calls_[run.front()]->has_failed() ? kMinFailuresInLoop : kMinSuccessesInLoop))
          loops.push_back(std::move(run));
      }
    }
    // Each call of a cycle makes a run of its own, and the one that says most stands for all.
    std::ranges::stable_sort(loops, std::greater(), [&](const Run& run) {
      return std::pair(calls_[run.front()]->has_failed(), run.size());
    });
    for (const Run& run : loops) {
      if (is_in_loop_[run[run.size() / 2]]) continue;
      for (std::size_t position = run.front(); position <= run.back(); ++position)
        is_in_loop_[position] = true;
      add(FindingKind::Loop, run);
    }

    for (const Run& same : same_requests_) {
      if (calls_[same.front()]->role != ToolRole::Command) continue;
      for (const Run& run :
           split(same, [&](std::size_t one, std::size_t next) { return continues_failing(one, next); })) {
        // Failures that differ and end in a pass are ordinary work.
        const auto next = std::ranges::upper_bound(same, run.back());
        const bool has_passed = next != same.end() && !calls_[*next]->has_failed();
        if (run.size() >= kMinFailuresOfCommand && !has_passed) add(FindingKind::FailingCommand, run);
      }
    }
    return std::move(findings_);
  }

 private:
  static std::vector<Run> split(const Run& positions, const auto& continues) {
    std::vector<Run> runs;
    for (const std::size_t position : positions) {
      if (runs.empty() || !continues(runs.back().back(), position)) runs.emplace_back();
      runs.back().push_back(position);
    }
    return runs;
  }

  bool continues_failing(std::size_t one, std::size_t next) const {
    return calls_[one]->has_failed() && calls_[next]->has_failed() && !is_in_loop_[one] &&
           !is_in_loop_[next] && !rules_.has_wait_between(one, next);
  }

  /// The first try was worth making. In a loop all that followed it is waste, and otherwise only the calls
  /// that asked for the command again.
  void add(FindingKind kind, const Run& run) {
    const ToolUse& first = *calls_[run.front()];
    const ToolUse& last = *calls_[run.back()];
    if (!evidence_.period.contains(first.time)) return;
    Finding finding{.kind = kind,
                    .tool = first.name,
                    .subject = first.subject,
                    .evidence = last.error,
                    .count = std::ssize(run)};
    for (const std::size_t position : run) finding.occurrences.push_back(Occurrence::of(*calls_[position]));
    if (kind == FindingKind::Loop) {
      finding.cause = first.has_failed() ? "failing" : "unchanged";
      finding.waste =
          evidence_.cost_of_calls(evidence_.first_call_after(first), evidence_.first_call_after(last));
      finding.milliseconds = std::max<Time>(0, last.time + last.milliseconds.value_or(0) - first.time);
    } else {
      finding.milliseconds = 0;
      for (const std::size_t position : std::span(run).subspan(1)) {
        const std::size_t after = evidence_.first_call_after(*calls_[position]);
        if (after > 0) finding.waste.add(evidence_.cost_of_calls(after - 1, after));
        finding.milliseconds = add_counts(*finding.milliseconds, calls_[position]->milliseconds.value_or(0));
      }
    }
    findings_.push_back(std::move(finding));
  }

  const Evidence& evidence_;
  const std::vector<const ToolUse*>& calls_;
  LoopRules rules_;
  std::vector<Run> same_requests_;
  std::vector<bool> is_in_loop_;
  std::vector<Finding> findings_;
};

}  // namespace

bool is_polling(const ToolUse& use) {
  constexpr auto kLookingPrograms = std::to_array<std::string_view>(
      {"curl", "wget", "ping", "nc", "ps", "pgrep", "jobs", "tail", "squeue", "lsof"});
  constexpr auto kLookingWords =
      std::to_array<std::string_view>({"status", "checks", "logs", "ps", "health", "poll"});
  if (is_waiting(use)) return true;
  if (use.role != ToolRole::Command) {
    const std::string name = ascii_lowercase(use.name);
    return std::ranges::any_of(std::array{"status", "poll", "wait", "snapshot", "screenshot"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
  }
  const std::vector<std::string_view> words = words_of(use.subject);
  const bool asks_service = use.subject.starts_with("gh run ") || use.subject.starts_with("kubectl get ");
  // A command such as `make | tail` is what its first program makes it.
  return asks_service || std::ranges::find_first_of(words, kLookingWords) != words.end() ||
         (!words.empty() && std::ranges::find(kLookingPrograms, words.front()) != kLookingPrograms.end());
}

std::optional<std::int64_t> rounds_of_loop(std::span<const ToolUse> earlier, ToolUse next) {
  constexpr std::size_t kMaxCalls = 500;
  const auto is_same = [&](const ToolUse* use) {
    return use->role == ToolRole::Command ? use->subject == next.subject : use->request == next.request;
  };
  std::vector<const ToolUse*> calls;
  for (const ToolUse& use : earlier.last(std::min(earlier.size(), kMaxCalls))) {
    const bool is_next_itself = use.call_id == next.call_id && use.status == ToolStatus::Pending;
    if (use.is_call && !use.is_nested && !is_next_itself) calls.push_back(&use);
  }
  const auto latest = std::ranges::find_if(calls | std::views::reverse, is_same);
  if (latest == calls.rend() || (*latest)->status == ToolStatus::Pending) return std::nullopt;
  if (is_polling(next)) return 1;

  // The next call is taken to end as the latest like it did.
  const std::int64_t entry = calls.back()->place.entry;
  next = **latest;
  next.place = {entry};
  calls.push_back(&next);
  const LoopRules rules(calls);
  std::int64_t rounds = 1;
  for (std::size_t later = calls.size() - 1, position = later; position-- > 0;) {
    if (!is_same(calls[position])) continue;
    if (!rules.continues_loop(position, std::exchange(later, position))) break;
    ++rounds;
  }
  // One earlier call cannot show that the outcome stays the same.
  return rounds > 2 ? rounds : 1;
}

std::vector<Finding> find_repeats(const Evidence& evidence) {
  return RepeatFinder(evidence).find();
}

}  // namespace wi::findings
