#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "session/cost.h"
#include "session/session_fold.h"

namespace wi {

/// As much of a call as reports need. Its bytes are a stored format: see docs/usage.md before changing it.
struct LedgerLine {
  // NOLINTNEXTLINE(performance-enum-size): a smaller one would leave padding in the stored line
  enum class Kind : std::uint32_t { Own, Inherited, Tally, TallyWithAncestors };

  CallKey key = 0;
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
  void update(const Records& records, const Summary& summary);
  std::optional<double> dollars_for(const LedgerLine& line, Pricer& pricer) const;
  /// Without what a fork copied, nor the calls in `billed`, to which it adds its own.
  Bill own_bill(Pricer& pricer, std::unordered_set<CallKey>& billed) const;

  std::string pack() const;
  /// Empty if `bytes` are not what `pack` gave.
  static std::optional<Ledger> unpack(std::string_view bytes);
};

}  // namespace wi
