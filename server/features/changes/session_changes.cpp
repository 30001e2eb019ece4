#include "features/changes/session_changes.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "app/common_json.h"
#include "app/session_lookup.h"
#include "base/text/text.h"

namespace wi::changes {
namespace {

enum class Detail : std::uint8_t { Counts, Diff, Steps };

struct LineCounts {
  std::size_t added = 0;
  std::size_t removed = 0;

  static LineCounts of(const std::vector<ChangedFile>& files) {
    LineCounts counts;
    for (const ChangedFile& file : files)
      counts = {counts.added + file.change.count_of('+'), counts.removed + file.change.count_of('-')};
    return counts;
  }
};

class ChangesWriter {
 public:
  ChangesWriter(SessionChanges& changes, Detail detail, std::size_t max_lines)
      : changes_(changes), detail_(detail), max_lines_(max_lines) {}

  Json file_json(const ChangedFile& file) {
    constexpr auto kAgreements =
        std::to_array<std::string_view>({"agrees", "differs", "undone", "missing", "unchecked"});
    const auto one_step_json = [&](const EditStep* step) { return step_json(*file.history, step); };
    return change_json(file.change, file.path())
        .with({{"disk", kAgreements.at(static_cast<std::size_t>(file.disk))},
               {"editCount", file.steps.size()},
               {"place", place_json(file.steps.back()->logged->place, file.steps.back()->logged->call_id)},
               {"sessionId", file.steps.back()->logged->session_id},
               {"steps", detail_ == Detail::Steps ? Json::array(file.steps, one_step_json) : Json(nullptr)}});
  }

  Json entry_json(std::int64_t entry) {
    const std::vector<ChangedFile> files = changes_.select(entry);
    const LineCounts counts = LineCounts::of(files);
    return Json::object({{"entry", entry},
                         {"fileCount", files.size()},
                         {"added", counts.added},
                         {"removed", counts.removed}});
  }

 private:
  Json change_json(const NetChange& change, const std::string& path) {
    std::size_t line_count = 0;
    for (const DiffHunk& hunk : change.hunks) line_count += hunk.lines.size();
    return Json::object(
        {{"path", path},
         {"name", changes_.workspace.name_of(path)},
         {"oldName", change.is_move() ? Json(changes_.workspace.name_of(*change.old_path)) : Json(nullptr)},
         {"status", status_name(change)},
         {"added", change.count_of('+')},
         {"removed", change.count_of('-')},
         {"notes", Json::array(change.notes, note_name)},
         {"hunks", detail_ == Detail::Counts ? Json(nullptr) : hunks_json(change.hunks, max_lines_)},
         {"truncated", detail_ != Detail::Counts && line_count > max_lines_}});
  }

  Json step_json(const FileHistory& history, const EditStep* step) {
    const SessionEdit& logged = *step->logged;
    return change_json(changes_.change_of(history, {&step, 1}), step->path_after())
        .with({{"sessionId", logged.session_id},
               {"place", place_json(logged.place, logged.call_id)},
               {"entry", logged.owner_entry},
               {"time", time_or_null(logged.time)},
               {"tool", logged.tool}});
  }

  SessionChanges& changes_;
  Detail detail_;
  std::size_t max_lines_;
};

}  // namespace

SessionChanges::SessionChanges(Service& service, const SessionFamily& of, Secrets secrets)
    : family(of), workspace(service, of.session), secrets_(secrets) {
  require_readable(of.session);
  edits_ = read_session_edits(of);
  histories_ = group_by_file(edits_, [&](const std::string& path) { return identify(path); });
}

std::string SessionChanges::identify(const std::string& path) {
  return workspace.name_of(path);
}

std::vector<ChangedFile> SessionChanges::select(std::optional<std::int64_t> entry,
                                                const std::vector<std::string>& paths) {
  std::set<std::string> names;
  for (const std::string& path : paths) names.insert(identify(absolute_file(path, workspace.folder())));
  const auto is_named = [&](const EditStep& step) {
    return names.contains(identify(step.path)) || names.contains(identify(step.path_after()));
  };

  std::vector<ChangedFile> files;
  for (FileHistory& history : histories_) {
    ChangedFile file{&history};
    for (const EditStep& step : history.steps) {
      const std::int64_t owner = step.logged->owner_entry;
      if (entry ? owner == *entry : !is_undone_entry(owner)) file.steps.push_back(&step);
    }
    if (file.steps.empty() || (!names.empty() && std::ranges::none_of(history.steps, is_named))) continue;
    derive_texts(history);
    file.change = change_of(history, file.steps);
    file.disk = compare_with_disk(file);
    files.push_back(std::move(file));
  }
  std::ranges::stable_sort(files, natural_less,
                           [](const ChangedFile& file) { return std::string_view(file.path()); });
  return files;
}

std::set<std::int64_t> SessionChanges::entries() const {
  std::set<std::int64_t> found;
  for (const SessionEdit& edit : edits_) found.insert(edit.owner_entry);
  return found;
}

const DiskFile& SessionChanges::file_on_disk(const FileHistory& history) {
  const DiskFile& latest = workspace.file(history.path());
  if (latest.state != DiskFile::State::Missing) return latest;
  for (const EditStep& step : history.steps | std::views::reverse) {
    const auto is_there_now = [&](const FileHistory& other) {
      return &other != &history && other.exists() && other.path() == step.path;
    };
    if (step.moved_to.empty() || std::ranges::any_of(histories_, is_there_now)) continue;
    if (const DiskFile& earlier = workspace.file(step.path); earlier.state == DiskFile::State::Present)
      return earlier;
  }
  return latest;
}

SharedText SessionChanges::text_on_disk(const FileHistory& history) {
  return texts_on_disk_.at(&history);
}

NetChange SessionChanges::change_of(const FileHistory& history, std::span<const EditStep* const> steps) {
  return net_change_of(steps, text_on_disk(history).get(), pool);
}

void SessionChanges::derive_texts(FileHistory& history) {
  const auto [on_disk, is_new] = texts_on_disk_.try_emplace(&history);
  if (!is_new) return;
  const DiskFile& file = file_on_disk(history);
  if (file.state == DiskFile::State::Present && !history.is_replaced &&
      (!file.is_secret || secrets_ == Secrets::Read))
    on_disk->second = std::make_shared<const TextLines>(pool.parse(file.text));
  derive_texts_forwards(history.steps, pool);
  derive_texts_backwards(history.steps, on_disk->second, pool);
  // An edit that has been undone on disk gives the text that the next one began with.
  derive_texts_forwards(history.steps, pool);
}

DiskAgreement SessionChanges::compare_with_disk(const ChangedFile& file) {
  using enum DiskAgreement;
  const FileHistory& history = *file.history;
  const NetChange& change = file.change;
  const SharedText on_disk = text_on_disk(history);
  if (history.is_replaced) return Unchecked;
  const DiskFile& found = file_on_disk(history);
  if (found.state == DiskFile::State::Missing) return history.exists() ? Missing : Agrees;
  if (!on_disk) return Unchecked;
  const bool is_at_last_path = &found == &workspace.file(history.path());
  if (change.is_move() && !is_at_last_path && found.relative_path == identify(*change.old_path))
    return Undone;
  const auto is_on_disk = [&](const TextLines& text) { return text.normalized() == on_disk->normalized(); };
  const SharedText& latest = history.steps.back().after;
  if (history.exists() && is_at_last_path && latest && is_on_disk(*latest) &&
      std::ranges::all_of(file.steps, &EditStep::is_exact))
    return Agrees;
  if (!change.before || !change.old_path || change.is_move() || change.hunks.empty()) return Differs;
  const bool is_undone =
      is_on_disk(*change.before) || (!merge_change(*change.after, *change.before, *on_disk) &&
                                     merge_change(*change.before, *change.after, *on_disk));
  return is_undone ? Undone : Differs;
}

std::string_view status_name(const NetChange& change) {
  if (change.is_empty()) return "unchanged";
  if (!change.old_path) return "created";
  if (!change.new_path) return "deleted";
  return change.is_move() ? "moved" : "modified";
}

std::string_view note_name(DiffNote note) {
  constexpr auto kNotes = std::to_array<std::string_view>(
      {"old-text-unknown", "old-text-assumed", "not-logged", "partial-lines", "other-changes"});
  return kNotes.at(static_cast<std::size_t>(note));
}

Json hunks_json(const std::vector<DiffHunk>& hunks, std::size_t max_lines) {
  std::vector<Json> listed;
  for (const DiffHunk& hunk : hunks) {
    if (max_lines == 0) break;
    const auto lines = Page{0, max_lines}.of(hunk.lines);
    max_lines -= lines.size();
    listed.push_back(Json::object(
        {{"oldStart", hunk.old_line}, {"newStart", hunk.new_line}, {"lines", Json::array(lines)}}));
  }
  return Json::array(listed);
}

Json changes_json(SessionChanges& changes, const Parameters& parameters) {
  constexpr std::size_t kLinesAmongOthers = 1000;
  const std::optional<std::int64_t> entry = entry_parameter(parameters, changes.family.session.summary);
  const auto detail =
      static_cast<Detail>(parameters.choice("detail", {"counts", "diff", "steps"}).value_or(1));
  std::vector<std::string> paths = parameters.all("path");
  std::erase(paths, "");
  ChangesWriter writer(changes, detail,
                       parameters.count("maxLines", paths.empty() ? kLinesAmongOthers : SIZE_MAX));
  const std::vector<ChangedFile> files = changes.select(entry, paths);
  const LineCounts counts = LineCounts::of(files);
  const std::set<std::int64_t> entries =
      entry || !paths.empty() ? std::set<std::int64_t>() : changes.entries();
  return Json::object(
      {{"folder", text_or_null(changes.workspace.folder())},
       {"files", Json::array(files, [&](const ChangedFile& file) { return writer.file_json(file); })},
       {"total", files.size()},
       {"added", counts.added},
       {"removed", counts.removed},
       {"commandCount", count_commands(changes.family, entry)},
       {"entries", Json::array(entries, [&](std::int64_t index) { return writer.entry_json(index); })}});
}

}  // namespace wi::changes
