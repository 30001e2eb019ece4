#include "session/accounts.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <utility>

namespace wi {
namespace {

using Kind = LedgerLine::Kind;
using TokensByModel = std::map<std::string_view, Tokens>;

class Settlement {
 public:
  explicit Settlement(std::span<const Account> accounts) {
    std::size_t lines = 0;
    for (const Account& account : accounts) {
      oldest_first_.push_back(&account);
      by_id_.emplace(std::pair(account.card.agent, std::string_view(account.card.id)), &account);
      lines += account.ledger.lines.size();
    }
    std::ranges::sort(oldest_first_, {}, [](const Account* account) {
      return std::tie(account->card.is_subagent, account->card.began_at, account->card.id,
                      account->is_log_gone);
    });
    slots_.resize(std::bit_ceil((2 * lines) + 1));
    charges_.calls.reserve(lines);
  }

  Charges run() && {
    // A copy still counts if the log that it came from was never seen.
    for (const Kind kind : {Kind::Own, Kind::Inherited}) {
      for (const Account* account : oldest_first_) charge(*account, kind);
    }
    find_unlogged();
    return std::move(charges_);
  }

 private:
  const Account* root_of(const Account* account) const {
    for (int depth = 0; account->card.is_subagent && depth < kDeepestSubagent; ++depth) {
      const auto parent = by_id_.find({account->card.agent, account->card.parent_id});
      if (parent == by_id_.end()) break;
      account = parent->second;
    }
    return account;
  }

  void charge(const Account& account, Kind kind) {
    const Account* const root = root_of(&account);
    for (const LedgerLine& line : account.ledger.lines) {
      if (line.kind != kind || (line.key == 0 && kind == Kind::Inherited)) continue;
      std::uint32_t& slot = slots_[slot_of(line.key)];
      if (slot == 0) {
        charges_.calls.push_back({&account, root, &line});
        if (line.key != 0) slot = static_cast<std::uint32_t>(charges_.calls.size());
      } else if (Charge& charged = charges_.calls[slot - 1];
                 charged.line->tokens.output < line.tokens.output) {
        // A copy can have been taken before the reply's final count was written, or the other way round.
        LedgerLine& amended = charges_.amended_lines.emplace_back(*charged.line);
        amended.tokens.output = line.tokens.output;
        charged.line = &amended;
      }
    }
  }

  /// The one that holds `key`, or else the empty one that would.
  std::size_t slot_of(CallKey key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key & mask;
    while (slots_[slot] != 0 && charges_.calls[slots_[slot] - 1].line->key != key) slot = (slot + 1) & mask;
    return slot;
  }

  /// The lines of the last tally up to `until`, which are at the ledger's end.
  static std::vector<LedgerLine> tally_of(const Ledger& ledger, Time until) {
    std::vector<LedgerLine> tally;
    for (auto line = ledger.lines.rbegin(); line != ledger.lines.rend() && !line->is_call(); ++line) {
      if (line->time <= until && (tally.empty() || line->time == tally.front().time)) tally.push_back(*line);
    }
    return tally;
  }

  /// What a fork's tally began at. Empty if its parent's at that time is not known.
  std::optional<TokensByModel> tally_before(const Account& fork) const {
    const auto& lines = fork.ledger.lines;
    const auto own =
        std::ranges::find_if(lines, [](const LedgerLine& line) { return line.kind != Kind::Inherited; });
    const std::uint32_t last_copied = own == lines.begin() ? 0 : slots_[slot_of(std::prev(own)->key)];
    const Account* const parent = last_copied == 0 ? &fork : charges_.calls[last_copied - 1].account;
    if (parent == &fork) return std::nullopt;

    TokensByModel before;
    for (const LedgerLine& line : tally_of(parent->ledger, fork.card.began_at))
      before[parent->ledger.models[line.model]] = line.tokens;
    return before.empty() ? std::nullopt : std::optional(before);
  }

  void find_unlogged() {
    struct Tallied {
      std::vector<LedgerLine> tally;
      TokensByModel accounted_for;
    };
    std::map<const Account*, Tallied> tallied;
    for (const Account* account : oldest_first_) {
      std::vector<LedgerLine> tally = tally_of(account->ledger, kMaxCount);
      if (tally.empty() || account->card.is_subagent) continue;
      const auto before =
          tally.front().kind == Kind::TallyWithAncestors ? tally_before(*account) : TokensByModel{};
      if (before) tallied[account] = {std::move(tally), *before};
    }
    for (const auto& [account, root, line] : charges_.calls) {
      const auto session = tallied.find(root);
      if (session == tallied.end() || line->kind != Kind::Own ||
          line->time > session->second.tally.front().time)
        continue;
      Tokens& sum = session->second.accounted_for[account->ledger.models[line->model]];
      sum = sum + line->tokens;
    }

    for (auto& [account, session] : tallied) {
      for (LedgerLine line : session.tally) {
        const Tokens rest = line.tokens - session.accounted_for[account->ledger.models[line.model]];
        const auto at_least_0 = [](std::int64_t count) { return std::max<std::int64_t>(0, count); };
        line.tokens = {at_least_0(rest.uncached_input), at_least_0(rest.cache_read),
                       at_least_0(rest.cache_write), at_least_0(rest.output)};
        if (line.tokens.total() > 0)
          charges_.unlogged.push_back({account, account, &charges_.amended_lines.emplace_back(line)});
      }
    }
  }

  std::vector<const Account*> oldest_first_;
  std::map<std::pair<std::string_view, std::string_view>, const Account*> by_id_;
  /// A flat hash table of places in `charges_.calls`, counted from 1. With std::unordered_map, cache misses
  /// were a fifth of a report's time.
  std::vector<std::uint32_t> slots_;
  Charges charges_;
};

}  // namespace

Charges settle(std::span<const Account> accounts) {
  return Settlement(accounts).run();
}

}  // namespace wi
