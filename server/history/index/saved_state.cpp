#include "history/index/saved_state.h"

#include <cstring>
#include <functional>
#include <nlohmann/json.hpp>

#include "base/hash.h"

namespace nlohmann {

template <typename T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& saved, const std::optional<T>& value) {
    if (value) saved = *value;
  }
  static void from_json(const json& saved, std::optional<T>& value) {
    value = saved.is_null() ? std::nullopt : std::optional(saved.get<T>());
  }
};

/// A context can hold 100,000 items, so they are copied as one block.
template <>
struct adl_serializer<std::vector<wi::WindowItem>> {
  static void to_json(json& saved, const std::vector<wi::WindowItem>& items) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
    saved = json::binary({bytes, bytes + (items.size() * sizeof(wi::WindowItem))});
  }
  static void from_json(const json& saved, std::vector<wi::WindowItem>& items) {
    const json::binary_t& bytes = saved.get_binary();
    items.resize(bytes.size() / sizeof(wi::WindowItem));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(wi::WindowItem));
  }
};

}  // namespace nlohmann

#define SAVED_AS_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE

namespace wi {

SAVED_AS_FIELDS(Todo, id, text, status)

namespace event {
SAVED_AS_FIELDS(TodosChanged, call_id, is_whole_list, todos)
SAVED_AS_FIELDS(SessionStarted, id, cwd, created_at, parent_id, is_subagent, is_provisional, has_transcript)
}  // namespace event

SAVED_AS_FIELDS(Warning, code, message)
SAVED_AS_FIELDS(Tokens, uncached_input, cache_read, cache_write, output)
SAVED_AS_FIELDS(ModelCallId, turn, step)
SAVED_AS_FIELDS(UnknownLines, kind, agent_version, count)
SAVED_AS_FIELDS(LimitWindow, minutes, used_percent, resets_at)
SAVED_AS_FIELDS(LimitReading, id, name, seen_at, windows)
SAVED_AS_FIELDS(LoggedCost, model, time, tokens, dollars)
SAVED_AS_FIELDS(RateModes, bits)
SAVED_AS_FIELDS(BillingFacts, modes, web_searches, extra_requests)
SAVED_AS_FIELDS(AboutFold, start, cwd, title, subagent_name, first_prompt, model, updated_at, began_at,
                is_cleared, is_turn_open, is_internal, largest_prompts, limit_readings, unknown_lines, damage,
                further_damage, unreadable_reason)
SAVED_AS_FIELDS(UsageMeter, finished, latest, latest_call)
SAVED_AS_FIELDS(UsageFold, whole_log, own)
SAVED_AS_FIELDS(ToolSchema, name, tokens)
SAVED_AS_FIELDS(ContextWindow, items, sources, tools, omitted_count)
SAVED_AS_FIELDS(ForecastFold, compacts_at, size_at_turn_start, recent_growth)
SAVED_AS_FIELDS(MessageParts, prompts, injected, replies, tool_results)
SAVED_AS_FIELDS(ContextFold, content, item_tokens, growth, preamble_system_tokens, tools_tokens,
                size_before_growth, pressure_tokens, window, forecast, omitted_parts, omitted_system_tokens)
SAVED_AS_FIELDS(LogPosition, source, offset, lines_before)
SAVED_AS_FIELDS(LineRange, first, end)
SAVED_AS_FIELDS(OutlineEntry, index, message_id, time, turn, step, summary, reply, error, tool_count,
                attachments, compactions, outcome, is_steered, tokens, position, follows, failed_tool_count,
                milliseconds)
SAVED_AS_FIELDS(Place, entry, turn, step)
SAVED_AS_FIELDS(PlaceFold, place, entry_count, undone_count)
SAVED_AS_FIELDS(OutlineFold, latest, latest_undone, places, is_in_undone_lines, is_in_entry, meter,
                unprompted_tokens, inherited_count)
SAVED_AS_FIELDS(RequestChanges, model, system_prompt, tools, compaction, pruning)
SAVED_AS_FIELDS(ModelCall, index, place, time, began_at, model, tokens, purpose, changes, key,
                hour_cache_writes, billing, context_tokens, is_advisor)
SAVED_AS_FIELDS(CallsFold, count, inherited_count, open, open_id, open_call_output_may_grow, raisable,
                step_began_at, model, last_called_model, system_digest, tools_digest, changes)
// Only pending tool uses are saved in a fold, so the fields of a result are left out.
SAVED_AS_FIELDS(ToolUse, index, place, time, call_id, name, subject, file, access, is_nested, role, request,
                timeout_milliseconds)
SAVED_AS_FIELDS(ToolUsesFold, count, pending)
SAVED_AS_FIELDS(Interval, index, kind, place, start, end, is_open, call_id, label)
SAVED_AS_FIELDS(IntervalsFold::OpenApproval, id, interval)
SAVED_AS_FIELDS(IntervalsFold, count, turn, has_turn_prompt, model, has_result_since_request, approvals,
                ready_at)
SAVED_AS_FIELDS(LatestWorkFold, turn_began_at, stopped_by_limit_at, limit_message, reply_ending, is_reply_cut)
SAVED_AS_FIELDS(LatestWork, turn_began_at, stopped_by_limit_at, limit_message, reply_ending, is_reply_cut,
                running_calls, open_approvals)
SAVED_AS_FIELDS(Tally, time, model, tokens, includes_ancestors)
SAVED_AS_FIELDS(TallyFold, kept, costs)
SAVED_AS_FIELDS(HandOffFold, first_request, last_request, accepted_proposal, choice, last_reaction,
                received_hand_off, has_prompt, last_proposal, last_reply, earlier_reply, summary, compactions,
                has_replied, has_had_todos, todos, finished_todos, todo_finished_at, awaiting_result)
SAVED_AS_FIELDS(SessionFold, about, usage, outline, context, calls, tool_uses, intervals, latest_work,
                tallies, hand_off, undone_lines)
SAVED_AS_FIELDS(Bookmark, position, decoder_state, fold)

SAVED_AS_FIELDS(FileId, device, inode)
SAVED_AS_FIELDS(FileStatus, id, kind, is_executable, has_other_names, size, modified_ns, changed_ns)
SAVED_AS_FIELDS(LogVersion, path, status, last_source_size, fingerprint)
SAVED_AS_FIELDS(Forecast, turns_left, tokens_per_turn, turns_measured, compacts_at)
SAVED_AS_FIELDS(ContextFigures, pressure_tokens, projected_tokens, window, system_tokens, tools_tokens,
                message_tokens, message_parts, forecast)
SAVED_AS_FIELDS(SessionSummary, about, tokens, own_tokens, unprompted_tokens, context, entry_count,
                inherited_entry_count, undone_entry_count, call_count, inherited_call_count, tool_use_count,
                undone_lines, logged_costs, interval_count, work)
SAVED_AS_FIELDS(OutlineStamp, revision, epoch, settled, settled_calls)
SAVED_AS_FIELDS(IndexedSession, version, summary, outline_stamp)

namespace {

/// SQLite does not notice a flipped bit in a value, which here would give a wrong figure for good.
std::string checksum_of(std::string_view bytes) {
  const std::uint64_t hash = quick_hash(bytes);
  return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

template <typename T>
std::string save(const T& value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  return checksum_of(bytes) + bytes;
}

template <typename T>
T load(std::string_view saved) {
  const std::string_view bytes = saved.substr(std::min(saved.size(), sizeof(std::size_t)));
  if (!saved.starts_with(checksum_of(bytes))) throw CorruptCache("a saved session fails its checksum");
  try {
    return nlohmann::json::from_cbor(bytes).get<T>();
  } catch (const nlohmann::json::exception& error) {
    throw CorruptCache(error.what());
  }
}

}  // namespace

std::string save_session(const IndexedSession& session) {
  return save(session);
}

IndexedSession load_session(const std::string& bytes) {
  return load<IndexedSession>(bytes);
}

std::string save_window_without_items(const ContextWindow& window) {
  return save(
      ContextWindow{{}, window.sources, window.tools, window.omitted_count + std::ssize(window.items)});
}

ContextWindow load_window(const std::string& bytes) {
  return load<ContextWindow>(bytes);
}

std::string save_window_items(const std::vector<WindowItem>& items) {
  return save(items);
}

std::vector<WindowItem> load_window_items(std::string_view bytes) {
  return load<std::vector<WindowItem>>(bytes);
}

std::string save_hand_off(const HandOffFold& hand_off) {
  return save(hand_off);
}

HandOffFold load_hand_off(const std::string& bytes) {
  return load<HandOffFold>(bytes);
}

std::string save_start(const std::optional<event::SessionStarted>& start) {
  return save(start);
}

std::optional<event::SessionStarted> load_start(std::string_view bytes) {
  return load<std::optional<event::SessionStarted>>(bytes);
}

std::string save_undone_lines(const UndoneLines& lines) {
  return lines.empty() ? "" : save(lines);
}

UndoneLines load_undone_lines(std::string_view bytes) {
  return bytes.empty() ? UndoneLines() : load<UndoneLines>(bytes);
}

std::string save_bookmark(const std::optional<Bookmark>& bookmark) {
  return save(bookmark);
}

std::optional<Bookmark> load_bookmark(const std::string& bytes) {
  return load<std::optional<Bookmark>>(bytes);
}

}  // namespace wi
