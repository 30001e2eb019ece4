#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "history/history.h"
#include "session/cost.h"

namespace wi::findings {

enum class FindingKind : std::uint8_t {
  Loop,
  FailingCommand,
  CacheBreak,
  Reread,
  LargeResult,
  UnusedTools,
  SlowCall,
  RetryStorm
};

std::string_view kind_name(FindingKind kind);

/// Tokens that were paid for in vain, and their cost.
struct Waste {
  std::int64_t tokens = 0;
  double dollars = 0;
  bool has_price = false;

  std::optional<double> known_dollars() const { return has_price ? std::optional(dollars) : std::nullopt; }
  void add(const Waste& more);
};

struct Occurrence {
  Place place;
  std::string call_id;
  Time time = 0;

  static Occurrence of(const ToolUse& use) { return {use.place, use.call_id, use.time}; }
};

struct Finding {
  FindingKind kind = FindingKind::Loop;
  /// It is the habit behind cache breaks, or says whether a loop's calls were "failing" or "unchanged". For a
  /// slow call it is "approval" if the time probably went to waiting for one.
  std::string_view cause;
  std::string tool;
  std::string subject;   ///< It is the command, the file or the MCP server that the finding is about.
  std::string evidence;  ///< It is a line from the log, such as the error that kept coming.
  /// It counts calls, cache breaks, retries or tools. For a large result it counts the model calls that
  /// carried it.
  std::int64_t count = 0;
  std::int64_t size_tokens = 0;  ///< It is the size of the result or of the schemas that each call carried.
  Waste waste;
  std::optional<std::int64_t> milliseconds;
  std::vector<Occurrence> occurrences;  ///< There is at least one, and they are in order.

  std::string session_id;
};

/// A finding counts only if it happened in this period.
struct Period {
  Time start = std::numeric_limits<Time>::min();
  Time end = std::numeric_limits<Time>::max();

  bool contains(Time time) const { return time >= start && time < end; }
};

/// Holds the part of a session's records that a fork did not copy, and answers what the checks ask about
/// cost.
class Evidence {
 public:
  /// `session` must have been read with `kForFindings`. Both it and `pricer` must outlive this.
  Evidence(const Session& of, Pricer& with_pricer, Period within);

  const Session& session;
  Pricer& pricer;
  Period period;
  /// These are the calls that the model itself asked for, in order.
  std::vector<const ToolUse*> tool_calls;
  /// These are the model calls that continued the conversation, in order.
  std::vector<const ModelCall*> model_calls;

  /// Returns the index in `model_calls` of the first call that was sent the tool's result.
  std::size_t first_call_after(const ToolUse& use) const;
  /// Returns the index of the first call from `first` on whose context had been compacted, pruned or rewound.
  std::size_t end_of_context(std::size_t first) const;
  /// Returns the whole cost of the model calls from `first` up to `end`.
  Waste cost_of_calls(std::size_t first, std::size_t end) const;
  /// Returns what it cost those calls to have `tokens` more in their prompts.
  Waste cost_of_carrying(std::int64_t tokens, std::size_t first, std::size_t end) const;
  std::int64_t prompt_tokens() const { return sums_.back().prompt_tokens; }

 private:
  /// The sums over the model calls before one index.
  struct Sums {
    std::int64_t tokens = 0;
    std::int64_t prompt_tokens = 0;
    std::int64_t priced_calls = 0;
    double dollars = 0;
    double dollars_per_carried_token = 0;
  };

  std::vector<Sums> sums_{Sums{}};
  std::vector<std::size_t> context_starts_;
};

constexpr ReadOptions kForFindings{.calls = true, .tool_uses = true, .intervals = true, .window = true};

}  // namespace wi::findings
