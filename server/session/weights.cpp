#include "session/weights.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace wi {
namespace {

std::vector<WeighedItem> trace_items(const Window& window, std::span<const ToolUse> uses) {
  std::map<std::int64_t, const ToolUse*> by_result;
  std::map<std::pair<std::int64_t, std::int64_t>, const ToolUse*> first_by_step;
  for (const ToolUse& use : uses) {
    if (!use.is_call) continue;
    if (use.item_id) by_result.emplace(*use.item_id, &use);
    first_by_step.emplace(std::pair(use.place.turn, use.place.step), &use);
  }

  std::vector<WeighedItem> items;
  for (const WindowItem& item : window.items) {
    if (item.tokens == 0) continue;
    const ToolUse* use = nullptr;
    if (item.kind == ItemKind::ToolResult) use = by_result[item.original_id];
    if (item.calls_tool) use = first_by_step[{item.place.turn, item.place.step}];
    items.push_back({&item, use});
  }
  return items;
}

/// `items` are in the window's order. Marks those that repeat an earlier one.
std::vector<Reread> find_rereads(std::vector<WeighedItem>& items) {
  std::map<std::pair<std::string_view, Digest>, Reread> by_content;
  for (auto& [item, use, is_reread] : items) {
    const bool is_read = item->kind == ItemKind::ToolResult && use != nullptr &&
                         use->access == FileAccess::Read && use->status == ToolStatus::Succeeded;
    if (!is_read) continue;
    // By the text as it was returned: pruning can make two versions of a file alike.
    Reread& reread = by_content[{use->file, use->digest}];
    is_reread = ++reread.copies > 1;
    reread.last_use = use;
    if (is_reread) reread.spare_tokens += item->tokens;
  }

  std::vector<Reread> rereads;
  for (const auto& [content, reread] : by_content) {
    if (reread.copies > 1) rereads.push_back(reread);
  }
  return rereads;
}

std::vector<WeighedSchema> trace_schemas(const Window& window, std::span<const ToolUse> uses) {
  std::map<std::string_view, WeighedSchema> by_name;
  for (const ToolUse& use : uses) {
    WeighedSchema& used = by_name[use.name];
    ++used.calls;
    used.last_use = &use;
  }

  std::vector<WeighedSchema> schemas;
  for (const ToolSchema& schema : window.tools) schemas.emplace_back(by_name[schema.name]).schema = &schema;
  return schemas;
}

}  // namespace

Weights weigh(const Window& window, std::span<const ToolUse> uses) {
  Weights weights{.items = trace_items(window, uses), .schemas = trace_schemas(window, uses)};
  weights.rereads = find_rereads(weights.items);
  std::ranges::stable_sort(weights.items, std::greater(), [](const auto& each) { return each.item->tokens; });
  std::ranges::stable_sort(weights.schemas, std::greater(),
                           [](const auto& each) { return each.schema->tokens; });
  std::ranges::stable_sort(weights.rereads, std::greater(), &Reread::spare_tokens);
  return weights;
}

}  // namespace wi
