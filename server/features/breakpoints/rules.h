#pragma once

#include <string>
#include <vector>

#include "features/breakpoints/store.h"

namespace wi::breakpoints {

struct SavedRule : BreakRule {
  std::string id;  ///< "3", or "c1" for the config file's first.
  bool is_enabled = true;

  bool is_from_config() const { return id.starts_with('c'); }
};

/// The config file's, then the others by age.
std::vector<SavedRule> rules_in(Store& store);
/// Throws `rule-not-found`.
SavedRule find_rule(Store& store, const std::string& id);

SavedRule add_rule(Store& store, const BreakRule& rule);
/// Throws `rule-in-config`.
void remove_rule(Store& store, const SavedRule& rule);
void switch_rule(Store& store, const SavedRule& rule, bool is_enabled);
/// Within a transaction. Returns whether it was enabled until now.
bool disable_rule(Store& store, const SavedRule& rule);

}  // namespace wi::breakpoints
