#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/breakpoints/enforcement.h"
#include "features/breakpoints/hits.h"
#include "features/breakpoints/store.h"
#include "features/breakpoints/webhook.h"

/// The routes and the commands share these operations, and the JSON of their results.
namespace wi::breakpoints {

/// Throws `state-unavailable` if state.db cannot be opened.
Store open_store(Service& service);

/// The rules, and all that decides whether they hold.
struct RuleList {
  std::vector<SavedRule> rules;
  std::map<std::string, std::vector<Warning>> advice;  ///< The key is a rule's id.
  std::vector<Enforcement> enforcement;
  std::vector<Stepping> steppings;
  std::string why_all_calls_are_denied;
};

/// Takes the parameter `folder`, whose settings count besides the user's. By default it is the current one.
RuleList list_rules(Service& service, const Parameters& parameters);
Json rule_list_json(const RuleList& list);
Json rules_json(const std::vector<SavedRule>& rules);
Json rule_json(const SavedRule& rule);

/// Reads the parameters named in `BreakRule::kKeys`. `warnings` gains the reasons why the rule may never
/// match.
BreakRule rule_in(Service& service, const Parameters& parameters, std::vector<Warning>& warnings);

/// Gives the session `to` a copy of each armed rule that is only for the session `from`, and returns the
/// copies.
std::vector<SavedRule> carry_rules_over(Service& service, const Parameters& parameters);

/// Ends the stepping of the `session` or the `task` that the parameters name, or else all. Returns how many
/// ended.
std::int64_t cancel_stepping(Service& service, const Parameters& parameters);

struct AddedRule {
  SavedRule rule;
  std::vector<Warning> warnings;
};

/// Takes the parameters named in `BreakRule::kKeys`. If there is such a rule already, it arms that one.
AddedRule add_rule(Service& service, const Parameters& parameters);
Json added_rule_json(const AddedRule& added);

enum class RuleChange : std::uint8_t { Remove, Enable, Disable };

/// Changes all the rules, or none if an id is unknown. Returns the rules as they now are.
std::vector<SavedRule> change_rules(Service& service, const std::vector<std::string>& ids, RuleChange change);

struct ListedHit : BreakpointHit {
  Path report_file;
  std::optional<Delivery> delivery;
  std::string task_title;
};

struct HitList {
  std::vector<ListedHit> paused;  ///< The oldest comes first.
  std::vector<ListedHit> past;    ///< The latest comes first.
  std::int64_t past_count = 0;
};

/// Takes the parameters `session`, `offset` and `limit`. The last two apply only to past hits.
HitList list_hits(Service& service, const Parameters& parameters);
Json hits_json(const HitList& list);
Json listed_hit_json(const ListedHit& hit);
Json delivery_json(const std::optional<Delivery>& delivery);

/// Takes the parameters `answer` (continue, step, deny or stop) and `message`. An empty `id` means the only
/// paused call. Throws `not-held` and `ambiguous-id`.
ListedHit answer_hit(Service& service, const std::string& id, const Parameters& parameters);

}  // namespace wi::breakpoints
