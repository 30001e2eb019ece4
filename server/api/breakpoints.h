#pragma once

#include <string>
#include <vector>

#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"
#include "breakpoints/hits.h"
#include "breakpoints/notices.h"
#include "breakpoints/rules.h"

namespace wi::api {

breakpoints::Store open_store(Service& service);
/// A session's whole id from what was typed. One that is unknown is taken as it is, since its log may be yet
/// to come, and adds a warning.
std::string whole_session_id(Service& service, const std::string& typed, std::vector<Warning>& warnings);

std::vector<breakpoints::Rule> list_rules(Service& service);
Json rules_json(const std::vector<breakpoints::Rule>& rules);
Json rule_json(const breakpoints::Rule& rule);

struct AddedRule {
  breakpoints::Rule rule;
  std::vector<Warning> warnings;
};

/// Takes `BreakRule::kKeys`.
AddedRule add_rule(Service& service, const Parameters& parameters);
Json added_rule_json(const AddedRule& added);

enum class RuleChange : std::uint8_t { Remove, Enable, Disable };

/// All of them or, if one is unknown, none. Returns them as they now are.
std::vector<breakpoints::Rule> change_rules(Service& service, const std::vector<std::string>& ids,
                                            RuleChange change);

struct ListedHit : breakpoints::Hit {
  Path report_file;
  std::optional<breakpoints::Delivery> delivery;
};

struct HitList {
  std::vector<ListedHit> held;  ///< The oldest first.
  std::vector<ListedHit> past;  ///< The latest first.
  std::int64_t past_count = 0;
};

/// Takes `session`, and for those that are past `offset` and `limit`.
HitList list_hits(Service& service, const Parameters& parameters);
Json hits_json(const HitList& list);
Json listed_hit_json(const ListedHit& hit);
Json delivery_json(const std::optional<breakpoints::Delivery>& delivery);

/// Takes `answer`, which is continue, step, deny or stop, and `message`. With no `id`, it is for the one call
/// that is held. Throws `not-held` and `ambiguous-id`.
ListedHit answer_hit(Service& service, const std::string& id, const Parameters& parameters);

struct Holds {
  std::vector<breakpoints::Hit> held;
  std::string revision;  ///< It changes with any rule, hit or task.
};

/// For the event stream. It makes no state.db, and finds none in one that cannot be used.
Holds find_holds(Service& service);
Json holds_json(const Holds& holds);

}  // namespace wi::api
