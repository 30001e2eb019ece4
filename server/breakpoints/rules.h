#pragma once

#include <string>
#include <vector>

#include "breakpoints/store.h"

namespace wi::breakpoints {

struct Rule : BreakRule {
  std::string id;  ///< "3", or "c1" for the config file's first.
  bool is_enabled = true;

  bool is_from_config() const { return id.starts_with('c'); }
};

/// The config file's, then the others by age.
std::vector<Rule> rules_in(Store& store);
/// Throws `rule-not-found`.
Rule find_rule(Store& store, const std::string& id);

Rule add_rule(Store& store, const BreakRule& rule);
/// Throws `rule-in-config`.
void remove_rule(Store& store, const Rule& rule);
void switch_rule(Store& store, const Rule& rule, bool is_enabled);
/// Within a transaction. Returns whether it was enabled until now.
bool disable_rule(Store& store, const Rule& rule);

}  // namespace wi::breakpoints
