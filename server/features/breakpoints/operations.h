#pragma once

#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/breakpoints/hits.h"
#include "features/breakpoints/rules.h"
#include "features/breakpoints/webhook.h"

namespace wi::breakpoints {

Store open_store(Service& service);

std::vector<SavedRule> list_rules(Service& service);
Json rules_json(const std::vector<SavedRule>& rules);
Json rule_json(const SavedRule& rule);

struct AddedRule {
  SavedRule rule;
  std::vector<Warning> warnings;
};

/// Takes `BreakRule::kKeys`.
AddedRule add_rule(Service& service, const Parameters& parameters);
Json added_rule_json(const AddedRule& added);

enum class RuleChange : std::uint8_t { Remove, Enable, Disable };

/// All of them or, if one is unknown, none. Returns them as they now are.
std::vector<SavedRule> change_rules(Service& service, const std::vector<std::string>& ids, RuleChange change);

struct ListedHit : BreakpointHit {
  Path report_file;
  std::optional<Delivery> delivery;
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
Json delivery_json(const std::optional<Delivery>& delivery);

/// Takes `answer`, which is continue, step, deny or stop, and `message`. With no `id`, it is for the one call
/// that is held. Throws `not-held` and `ambiguous-id`.
ListedHit answer_hit(Service& service, const std::string& id, const Parameters& parameters);

/// A session's tool calls. It must have been read with them.
std::vector<breakpoints::TimelineEntry> timeline_of(const Session& session);

}  // namespace wi::breakpoints
