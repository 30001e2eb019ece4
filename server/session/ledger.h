#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "session/about.h"
#include "session/cost.h"
#include "session/session_fold.h"

namespace wi {

/// As much of a call as reports need. Its bytes are a stored format: see docs/stored-formats.md#statedb
/// before changing it.
struct LedgerLine {
  // NOLINTNEXTLINE(performance-enum-size): a smaller one would leave padding in the stored line
  enum class Kind : std::uint32_t { Own, Inherited, Tally, TallyWithAncestors };

  ModelCallKey key = 0;
  Time time = 0;
  Tokens tokens;
  std::int64_t hour_cache_writes = 0;
  std::uint32_t model = 0;  ///< An index into `Ledger::models`.
  Kind kind = Kind::Own;

  bool is_call() const { return kind == Kind::Own || kind == Kind::Inherited; }
};

/// One log's calls in their order, and then its tallies. Reports read every session's, so it is one block.
struct Ledger {
  std::vector<std::string> models;
  std::vector<LedgerLine> lines;

  /// Takes in a replay that went on from where this stood.
  void update(const SessionRecords& records, const SessionSummary& summary);
  std::optional<double> dollars_for(const LedgerLine& line, Pricer& pricer) const;
  /// Without what a fork copied, nor the calls in `billed`, to which it adds its own.
  Bill own_bill(Pricer& pricer, std::unordered_set<ModelCallKey>& billed) const;

  std::string pack() const;
  /// Empty if `bytes` are not what `pack` gave.
  static std::optional<Ledger> unpack(std::string_view bytes);
};

/// Every session's calls together, each counted once. The results point into the accounts.

struct LoggedCalls {
  SessionMetadata metadata;
  Ledger ledger;
  bool is_log_gone = false;
};

struct AttributedCall {
  const LoggedCalls* logged_calls = nullptr;
  const LoggedCalls* root = nullptr;  ///< The session that it is a subagent of, at any depth, or itself.
  const LedgerLine* line = nullptr;
};

struct AttributedCalls {
  std::vector<AttributedCall> calls;
  /// For each session and model, what the agent's own tally has beyond the calls in the logs.
  std::vector<AttributedCall> unlogged;
  std::list<LedgerLine> amended_lines;  ///< Holds those that are in no ledger as they are.
};

/// A call that several logs hold goes to one that does not mark it as a copy, and among those to the one that
/// began first. So the order of `calls_by_log` makes no difference.
AttributedCalls count_each_call_once(std::span<const LoggedCalls> calls_by_log);

}  // namespace wi
