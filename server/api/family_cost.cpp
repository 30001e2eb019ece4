#include "api/family_cost.h"

#include <algorithm>
#include <utility>

#include "config/price_table.h"

namespace wi::api {
namespace {

CostReport report_on(const Session& session, Pricer& pricer) {
  return report_cost(session.records.calls, session.summary.inherited_call_count, pricer);
}

/// Each parent's children in the order that they began, with no bills yet.
std::vector<SubagentCost> as_tree(const SessionFamily& family) {
  std::map<std::string, std::vector<const Session*>> children;
  for (const Session& subagent : family.subagents) {
    // A log that cannot be read no longer says whose it is.
    const auto& start = subagent.summary.about.start;
    children[start ? start->parent_id.value_or("") : family.session.id].push_back(&subagent);
  }

  std::vector<SubagentCost> tree;
  std::vector<SubagentCost> waiting;
  const auto queue_children = [&](const std::string& id, std::size_t depth) {
    std::vector<const Session*> latest_first = std::exchange(children[id], {});
    std::ranges::sort(latest_first, std::greater(), [](const Session* child) {
      const auto& start = child->summary.about.start;
      return std::pair(start ? start->created_at : std::nullopt, child->id);
    });
    for (const Session* child : latest_first) waiting.push_back({child, depth});
  };
  for (queue_children(family.session.id, 1); !waiting.empty();) {
    tree.push_back(waiting.back());
    waiting.pop_back();
    queue_children(tree.back().session->id, tree.back().depth + 1);
  }
  return tree;
}

}  // namespace

Pricer pricer_for(const Settings& settings) {
  return {settings.prices, built_in_prices().table};
}

FamilyCost::FamilyCost(const SessionFamily& family, Pricer pricer)
    : session(report_on(family.session, pricer)),
      subagents(as_tree(family)),
      total(session.own),
      by_model(session.by_model) {
  std::vector<SubagentCost*> lineage;
  for (SubagentCost& subagent : subagents) {
    if (subagent.session->summary.about.refusal) ++unreadable_subagents;
    const CostReport report = report_on(*subagent.session, pricer);
    subagent.own = report.own;
    lineage.resize(subagent.depth - 1);
    lineage.push_back(&subagent);
    for (SubagentCost* ancestor : lineage) ancestor->total.add(report.own);
    of_subagents.add(report.own);
    for (const auto& [model, bill] : report.by_model) by_model[model].add(bill);
  }
  total.add(of_subagents);

  for (const CacheBreak& found : find_cache_breaks(family.session.records.calls, pricer)) {
    if (found.call->index < family.session.summary.inherited_call_count) continue;
    cache_breaks.push_back(found);
    of_cache_breaks.add(found.call->tokens, found.extra_dollars);
  }
  std::ranges::stable_sort(cache_breaks, std::greater(), [](const CacheBreak& found) {
    return std::pair(found.extra_dollars, found.missed_tokens);
  });
}

std::optional<double> FamilyCost::cache_hit_percent() const {
  return (session.prompted.tokens + session.unprompted.tokens).cache_hit_percent();
}

std::set<std::string> FamilyCost::unpriced_models() const {
  std::set<std::string> models;
  for (const auto& [model, bill] : by_model) {
    if (bill.unpriced_calls > 0) models.insert(model);
  }
  return models;
}

}  // namespace wi::api
