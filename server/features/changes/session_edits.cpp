#include "features/changes/session_edits.h"

#include <algorithm>
#include <map>
#include <set>
#include <system_error>

#include "base/hash.h"

namespace wi::changes {
namespace {

/// Call ids alone can repeat, since some providers only count them up.
std::uint64_t identity_of(const SessionEdit& logged) {
  const FileEdit& edit = logged.edit;
  std::string text = logged.call_id + '\0' + edit.path + '\0' + edit.text_after.value_or("");
  for (const EditHunk& hunk : edit.hunks) text += hunk.before + '\0' + hunk.after;
  for (const Replacement& replacement : edit.replacements)
    text += replacement.before + '\0' + replacement.after;
  return quick_hash(text);
}

bool may_have_edited(const ToolUse& use) {
  return use.access == FileAccess::Changed || use.access == FileAccess::Created || use.name == "apply_patch";
}

/// Returns the entry whose prompt came last before `time`.
std::int64_t entry_at(const SessionRecords& records, Time time) {
  const OutlineEntry* latest = nullptr;
  for (const auto* entries : {&records.entries, &records.undone_entries}) {
    for (const OutlineEntry& entry : *entries) {
      if (entry.time <= time && (latest == nullptr || entry.time >= latest->time)) latest = &entry;
    }
  }
  if (latest != nullptr) return latest->index;
  return records.entries.empty() ? kBeforeFirstPrompt : 0;
}

/// Returns the entries from the first to the last that edited anything.
std::optional<EntryRange> range_with_edits(const SessionRecords& records) {
  std::optional<EntryRange> range;
  for (const ToolUse& use : records.tool_uses) {
    if (!may_have_edited(use)) continue;
    const auto index = static_cast<std::size_t>(use.place.entry);
    if (index >= records.entries.size()) return EntryRange{};
    include_entry(range, records.entries[index]);
  }
  return range;
}

}  // namespace

void include_entry(std::optional<EntryRange>& range, const OutlineEntry& entry) {
  if (!range) range = {entry, entry.position};
  if (entry.position < range->first.position) range->first = entry;
  range->last = std::max(*range->last, entry.position);
}

void sort_and_drop_copies(std::vector<SessionEdit>& edits) {
  std::map<std::uint64_t, std::pair<std::string, Time>> originals;
  std::vector<SessionEdit> kept;
  for (SessionEdit& edit : edits) {
    const auto& [session_id, time] =
        originals.try_emplace(identity_of(edit), edit.session_id, edit.time).first->second;
    if (session_id == edit.session_id || (!edit.may_be_copy && time != edit.time))
      kept.push_back(std::move(edit));
  }
  std::ranges::stable_sort(kept, {}, &SessionEdit::time);
  edits = std::move(kept);
}

std::vector<SessionEdit> read_session_edits(const SessionFamily& family) {
  std::vector<SessionEdit> edits;
  const auto add = [&](const Session& session) {
    const std::optional<EntryRange> range = range_with_edits(session.records);
    if (!range) return;
    const bool is_subagent = &session != &family.session;
    const AboutFold& about = session.summary.about;
    read_edits(
        {*session.agent, session.log}, session.summary.undone_lines, about.starting_folder(), *range,
        [&](LoggedEdit logged) {
          // A subagent in the background can outlast its turn, so its edits go by when it was given its task.
          const Time asked_at = std::max(logged.entry.time, about.began_at.value_or(0));
          const std::int64_t owner =
              is_subagent ? entry_at(family.session.records, asked_at) : logged.place.entry;
          edits.push_back({std::move(logged), session.id, owner, session.summary.inherited_call_count > 0});
        });
  };
  try {
    add(family.session);
    for (const Session& subagent : family.subagents) add(subagent);
  } catch (const std::system_error&) {
    throw Error(ErrorKind::Conflict, "log-changed", "A log has just been moved or removed. Ask again.");
  }
  sort_and_drop_copies(edits);
  return edits;
}

std::int64_t count_commands(const SessionFamily& family, std::optional<std::int64_t> entry) {
  const auto is_wanted = [&](std::int64_t index) {
    return entry ? index == *entry : !is_undone_entry(index);
  };
  std::int64_t count = std::ranges::count_if(family.session.records.tool_uses, [&](const ToolUse& use) {
    return use.role == ToolRole::Command && is_wanted(use.place.entry);
  });
  for (const Session& subagent : family.subagents) {
    const Time began_at = subagent.summary.about.began_at.value_or(0);
    if (!is_wanted(entry_at(family.session.records, began_at))) continue;
    count += std::ranges::count_if(subagent.records.tool_uses, [&](const ToolUse& use) {
      return use.role == ToolRole::Command && use.time >= began_at;
    });
  }
  return count;
}

}  // namespace wi::changes
