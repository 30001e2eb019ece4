#pragma once

#include <list>
#include <span>
#include <vector>

#include "session/card.h"
#include "session/ledger.h"

/// Every session's calls together, each counted once. The results point into the accounts.
namespace wi {

struct Account {
  Card card;
  Ledger ledger;
  bool is_log_gone = false;
};

struct Charge {
  const Account* account = nullptr;
  const Account* root = nullptr;  ///< The session that it is a subagent of, at any depth, or itself.
  const LedgerLine* line = nullptr;
};

struct Charges {
  std::vector<Charge> calls;
  /// For each session and model, what the agent's own tally has beyond the calls in the logs.
  std::vector<Charge> unlogged;
  std::list<LedgerLine> amended_lines;  ///< Holds those that are in no ledger as they are.
};

/// A call that several logs hold goes to one that does not mark it as a copy, and among those to the one that
/// began first. So the order of `accounts` makes no difference.
Charges settle(std::span<const Account> accounts);

}  // namespace wi
