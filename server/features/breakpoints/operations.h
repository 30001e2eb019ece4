#pragma once

#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/breakpoints/hits.h"
#include "features/breakpoints/store.h"
#include "features/breakpoints/webhook.h"

/// The routes and the commands share these operations, and the JSON of their results.
namespace wi::breakpoints {

/// Throws `state-unavailable` if state.db cannot be opened.
Store open_store(Service& service);

std::vector<SavedRule> list_rules(Service& service);
Json rules_json(const std::vector<SavedRule>& rules);
Json rule_json(const SavedRule& rule);

struct AddedRule {
  SavedRule rule;
  std::vector<Warning> warnings;
};

/// Takes the parameters named in `BreakRule::kKeys`.
AddedRule add_rule(Service& service, const Parameters& parameters);
Json added_rule_json(const AddedRule& added);

enum class RuleChange : std::uint8_t { Remove, Enable, Disable };

/// Changes all the rules, or none if an id is unknown. Returns the rules as they now are.
std::vector<SavedRule> change_rules(Service& service, const std::vector<std::string>& ids, RuleChange change);

struct ListedHit : BreakpointHit {
  Path report_file;
  std::optional<Delivery> delivery;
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
