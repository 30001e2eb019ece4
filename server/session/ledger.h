#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "session/about.h"
#include "session/call_identity.h"
#include "session/cost.h"
#include "session/session_fold.h"

namespace wi {

/// Holds as much of a model call, or of a tally, as reports need. Its bytes are a stored format: see
/// docs/stored-formats.md#statedb before changing it.
struct LedgerLine {
  /// Only the packed form has lines of the kind `LoggedCost`.
  enum class Kind : std::uint8_t { Own, Inherited, Tally, TallyWithAncestors, LoggedCost };

  ModelCallKey key = 0;
  Time time = 0;
  Tokens tokens;
  std::int64_t hour_cache_writes = 0;
  std::uint32_t model = 0;  ///< An index into `Ledger::models`.
  Kind kind = Kind::Own;
  BillingFacts billing;

  bool is_call() const { return kind == Kind::Own || kind == Kind::Inherited; }
};

/// Lists one log's model calls in order, and then its tallies. Reports read every session's ledger, so it is
/// stored as one block.
struct Ledger {
  std::vector<std::string> models;
  std::vector<LedgerLine> lines;
  std::vector<LoggedCost> logged_costs;

  /// Adds the records of a replay that continued from where this ledger stood.
  void update(const SessionRecords& records, const SessionSummary& summary);
  std::optional<double> dollars_for(const LedgerLine& line, Pricer& pricer) const;
  /// Sums the calls that are neither copied by a fork nor in `billed`, and adds all of its calls to
  /// `billed`.
  Bill own_bill(Pricer& pricer, SeenCalls& billed) const;

  std::string pack() const;
  /// Returns nothing if `bytes` did not come from `pack`.
  static std::optional<Ledger> unpack(std::string_view bytes);
};

/// One log's ledger, with the session that it belongs to.
struct LoggedCalls {
  SessionMetadata metadata;
  Ledger ledger;
  bool is_log_gone = false;
};

/// A call, with the one log that it is counted for.
struct AttributedCall {
  const LoggedCalls* logged_calls = nullptr;
  /// The top-level session above a subagent's log. For any other log it equals `logged_calls`.
  const LoggedCalls* root = nullptr;
  const LedgerLine* line = nullptr;
};

/// Every session's calls, each counted once. It points into the `LoggedCalls` that it was made from.
struct AttributedCalls {
  std::vector<AttributedCall> calls;
  /// Holds, for each session and model, what the agent's own tally has beyond the calls in the logs.
  std::vector<AttributedCall> unlogged;
  /// Owns the lines that no ledger has as they are: a call with the highest output of its copies, or the rest
  /// of a tally.
  std::list<LedgerLine> amended_lines;
};

/// Attributes a call that several logs hold to a log that does not mark it as a copy, and among those to the
/// one that began first. The order of `calls_by_log` therefore makes no difference.
AttributedCalls count_each_call_once(std::span<const LoggedCalls> calls_by_log);

}  // namespace wi
