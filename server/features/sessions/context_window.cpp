#include "features/sessions/context_window.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "app/common_json.h"
#include "app/session_lookup.h"

namespace wi::sessions {
namespace {

std::vector<AnalyzedItem> analyze_items(const ContextWindow& window, std::span<const ToolUse> uses) {
  std::map<std::int64_t, const ToolUse*> by_result;
  std::multimap<std::pair<std::int64_t, std::int64_t>, const ToolUse*> unmatched_by_step;
  for (const ToolUse& use : uses) {
    if (!use.is_call || use.is_nested) continue;
    if (use.item_id) by_result.emplace(*use.item_id, &use);
    unmatched_by_step.emplace(std::pair(use.place.turn, use.place.step), &use);
  }

  std::vector<AnalyzedItem> items;
  std::optional<std::int64_t> entry_awaiting_text;
  for (const WindowItem& item : window.items) {
    if (item.tokens == 0) continue;
    AnalyzedItem& analyzed = items.emplace_back(AnalyzedItem{&item});
    if (item.kind == ItemKind::Prompt) entry_awaiting_text = item.place.entry;
    if (item.kind == ItemKind::ToolResult) analyzed.use = by_result[item.original_id];
    if (item.kind != ItemKind::Reply) continue;
    if (item.part == ReplyPartKind::Text)
      analyzed.is_first_reply_text = std::exchange(entry_awaiting_text, std::nullopt) == item.place.entry;
    // A step's tools are called in the order that its reply asks for them.
    const auto [first, last] = unmatched_by_step.equal_range({item.place.turn, item.place.step});
    if (item.part == ReplyPartKind::ToolCall && first != last)
      analyzed.use = unmatched_by_step.extract(first).mapped();
  }
  return items;
}

/// Sets `is_reread` on the items that repeat an earlier one. `items` must be in the window's order.
std::vector<Reread> find_rereads(std::vector<AnalyzedItem>& items) {
  std::map<std::pair<std::string_view, Digest>, Reread> by_content;
  for (auto& [item, use, is_reread, is_first_reply_text] : items) {
    const bool is_read = item->kind == ItemKind::ToolResult && use != nullptr &&
                         use->access == FileAccess::Read && use->status == ToolStatus::Succeeded;
    if (!is_read) continue;
    // Reads are compared by the text that was returned, since pruning can make two versions of a file alike.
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

std::vector<AnalyzedSchema> analyze_schemas(const ContextWindow& window, std::span<const ToolUse> uses) {
  std::map<std::string_view, AnalyzedSchema> by_name;
  for (const ToolUse& use : uses) {
    AnalyzedSchema& used = by_name[use.name];
    ++used.calls;
    used.last_use = &use;
  }

  std::vector<AnalyzedSchema> schemas;
  for (const ToolSchema& schema : window.tools) schemas.emplace_back(by_name[schema.name]).schema = &schema;
  return schemas;
}

std::string_view kind_name(ItemKind kind) {
  switch (kind) {
    case ItemKind::SystemPrompt: return "system";
    case ItemKind::Prompt: return "prompt";
    case ItemKind::Reply: return "reply";
    case ItemKind::ToolResult: return "tool-result";
    case ItemKind::Injected: break;
  }
  return "injected";
}

std::string_view part_name(ReplyPartKind part) {
  if (part == ReplyPartKind::Reasoning) return "reasoning";
  return part == ReplyPartKind::ToolCall ? "tool-call" : "text";
}

Json item_json(const AnalyzedItem& analyzed, const SessionRecords& records) {
  const auto& [item, use, is_reread, is_first_reply_text] = analyzed;
  return Json::object({
      {"kind", kind_name(item->kind)},
      {"part", item->kind == ItemKind::Reply ? Json(part_name(item->part)) : Json(nullptr)},
      {"tokens", item->tokens},
      {"tool", use != nullptr ? Json(use->name) : Json(nullptr)},
      {"label", text_or_null(label_of(analyzed, records))},
      {"reread", is_reread},
      {"pruned", item->is_pruned()},
      {"place", use != nullptr ? place_json(*use) : place_json(item->place)},
  });
}

Json schema_json(const AnalyzedSchema& analyzed) {
  return Json::object({
      {"name", analyzed.schema->name},
      {"tokens", analyzed.schema->tokens},
      {"calls", analyzed.calls},
      {"place", analyzed.last_use != nullptr ? place_json(*analyzed.last_use) : Json(nullptr)},
  });
}

Json reread_json(const Reread& reread) {
  return Json::object({
      {"path", reread.last_use->file},
      {"label", reread.last_use->subject},
      {"copies", reread.copies},
      {"spareTokens", reread.spare_tokens},
      {"place", place_json(*reread.last_use)},
  });
}

}  // namespace

WindowAnalysis analyze_window(const ContextWindow& window, std::span<const ToolUse> uses) {
  WindowAnalysis analysis{.items = analyze_items(window, uses), .schemas = analyze_schemas(window, uses)};
  analysis.rereads = find_rereads(analysis.items);
  std::ranges::stable_sort(analysis.items, std::greater(),
                           [](const auto& each) { return each.item->tokens; });
  std::ranges::stable_sort(analysis.schemas, std::greater(),
                           [](const auto& each) { return each.schema->tokens; });
  std::ranges::stable_sort(analysis.rereads, std::greater(), &Reread::spare_tokens);
  return analysis;
}

std::string label_of(const AnalyzedItem& analyzed, const SessionRecords& records) {
  const WindowItem& item = *analyzed.item;
  if (analyzed.use != nullptr) return analyzed.use->subject;
  if (item.kind == ItemKind::Injected) return records.window.sources.at(item.source);
  if (item.place.entry == kBeforeFirstPrompt) return "";
  const OutlineEntry& entry = records.entries.at(static_cast<std::size_t>(item.place.entry));
  if (item.kind == ItemKind::Prompt) return entry.summary;
  return analyzed.is_first_reply_text && item.place.turn == entry.turn ? entry.reply : "";
}

Json window_json(const Session& session, std::size_t limit) {
  require_readable(session);
  const SessionRecords& records = session.records;
  const WindowAnalysis analysis = analyze_window(records.window, records.tool_uses);
  const Page page{0, limit};
  const auto to_json = [&](const AnalyzedItem& item) { return item_json(item, records); };
  return Json::object({
      {"items", Json::array(page.of(analysis.items), to_json)},
      {"itemCount", analysis.items.size()},
      {"toolSchemas", Json::array(page.of(analysis.schemas), schema_json)},
      {"toolSchemaCount", analysis.schemas.size()},
      {"rereads", Json::array(page.of(analysis.rereads), reread_json)},
      {"rereadCount", analysis.rereads.size()},
  });
}

}  // namespace wi::sessions
