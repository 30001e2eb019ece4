#include "api/window.h"

#include "api/sessions.h"
#include "api/shapes.h"

namespace wi::api {
namespace {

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

Json item_json(const WeighedItem& weighed, const Records& records) {
  const auto& [item, use, is_reread] = weighed;
  return Json::object({
      {"kind", kind_name(item->kind)},
      {"tokens", item->tokens},
      {"tool", use != nullptr ? Json(use->name) : Json(nullptr)},
      {"label", text_or_null(label_of(weighed, records))},
      {"reread", is_reread},
      {"pruned", item->is_pruned()},
      {"place", use != nullptr ? place_json(*use) : place_json(item->place)},
  });
}

Json schema_json(const WeighedSchema& weighed) {
  return Json::object({
      {"name", weighed.schema->name},
      {"tokens", weighed.schema->tokens},
      {"calls", weighed.calls},
      {"place", weighed.last_use != nullptr ? place_json(*weighed.last_use) : Json(nullptr)},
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

std::string label_of(const WeighedItem& weighed, const Records& records) {
  const WindowItem& item = *weighed.item;
  if (weighed.use != nullptr) return weighed.use->subject;
  if (item.kind == ItemKind::Injected) return records.window.sources.at(item.source);
  if (item.place.entry == kOpening) return "";
  const OutlineEntry& entry = records.entries.at(static_cast<std::size_t>(item.place.entry));
  if (item.kind == ItemKind::Prompt) return entry.summary;
  return item.kind == ItemKind::Reply && item.place.turn == entry.turn ? entry.reply : "";
}

Json window_json(const Session& session, std::size_t limit) {
  require_readable(session);
  const Records& records = session.records;
  const Weights weights = weigh(records.window, records.tool_uses);
  const Page page{0, limit};
  const auto to_json = [&](const WeighedItem& item) { return item_json(item, records); };
  return Json::object({
      {"items", Json::array(page.of(weights.items), to_json)},
      {"itemCount", weights.items.size()},
      {"toolSchemas", Json::array(page.of(weights.schemas), schema_json)},
      {"toolSchemaCount", weights.schemas.size()},
      {"rereads", Json::array(page.of(weights.rereads), reread_json)},
      {"rereadCount", weights.rereads.size()},
  });
}

}  // namespace wi::api
