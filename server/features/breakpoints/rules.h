#pragma once

#include <string>
#include <vector>

#include "features/breakpoints/store.h"

namespace wi::breakpoints {

struct SavedRule : BreakRule {
  std::string id;  ///< An id is like "3", or like "c1" for the config file's first rule.
  bool is_enabled = true;

  bool is_from_config() const { return id.starts_with('c'); }
};

/// Returns the config file's rules, and then those in state.db from oldest to newest.
std::vector<SavedRule> rules_in(Store& store);
/// Throws `rule-not-found`.
SavedRule find_rule(Store& store, const std::string& id);

/// Throws `too-many-rules`.
SavedRule add_rule(Store& store, const BreakRule& rule);
/// Throws `rule-in-config`.
void remove_rule(Store& store, const SavedRule& rule);
void set_rule_enabled(Store& store, const SavedRule& rule, bool is_enabled);
/// Returns true if the rule was enabled until now. Call it within a transaction.
bool disable_rule(Store& store, const SavedRule& rule);

}  // namespace wi::breakpoints
