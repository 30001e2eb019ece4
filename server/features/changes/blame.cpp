#include "features/changes/blame.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <system_error>

#include "app/common_json.h"
#include "app/formatting.h"
#include "base/limits.h"
#include "features/changes/file_history.h"
#include "features/files/preview.h"

namespace wi::changes {
namespace {

/// Gives the same text for the paths that lead to one file, through links or not.
class RealPaths {
 public:
  const std::string& operator()(const std::string& path) {
    const auto [known, is_new] = known_.try_emplace(path, path);
    if (is_new && Path(path).is_absolute() && !is_remote(path)) known->second = resolved_path(path);
    return known->second;
  }

 private:
  std::map<std::string, std::string> known_;
};

/// Reads the edits of the file, and of those that were moved to its path, from only the logs that have any.
std::vector<SessionEdit> read_edits_of(const Path& file, std::span<const IndexedLog> logs, EditIndex& index,
                                       RealPaths& real_path_of) {
  std::set<std::string> paths{file.native()};
  std::map<const IndexedLog*, std::optional<EntryRange>> ranges;
  for (std::vector<Path> pending{file}; !pending.empty();) {
    const Path path = std::move(pending.back());
    pending.pop_back();
    for (const EditIndex::Match& match : index.find(logs, path.filename())) {
      if (match.log->is_copy || real_path_of(match.path) != path.native()) continue;
      include_entry(ranges[match.log], match.entry);
      if (!match.moved_from.empty() && paths.insert(real_path_of(match.moved_from)).second)
        pending.emplace_back(real_path_of(match.moved_from));
    }
  }

  std::vector<const IndexedLog*> by_age;
  by_age.reserve(ranges.size());
  for (const auto& [log, range] : ranges) by_age.push_back(log);
  std::ranges::sort(by_age, {}, [](const IndexedLog* log) { return std::tie(log->began_at, log->id); });
  std::vector<SessionEdit> edits;
  for (const IndexedLog* log : by_age) {
    try {
      read_edits({*log->source, log->log}, log->undone_lines, log->cwd, *ranges[log], [&](LoggedEdit logged) {
        if (paths.contains(real_path_of(logged.edit.path)))
          edits.push_back({std::move(logged), log->id, kBeforeFirstPrompt, !log->parent_id.empty()});
      });
    } catch (const std::system_error&) {
      continue;  // The log has just gone, and its lines are then unexplained.
    }
  }
  sort_and_drop_copies(edits);
  return edits;
}

/// A brace or a blank line that matches with no words next to it matches by chance.
void drop_matches_without_words(const TextLines& text, Alignment& alignment) {
  for (std::size_t start = 0, end = 0; start < alignment.size(); start = end) {
    for (end = start + 1;
         alignment[start] && end < alignment.size() && alignment[end] == *alignment[start] + end - start;)
      ++end;
    const auto run = std::span(text.lines).subspan(start, end - start);
    if (run.size() < text.size() && std::ranges::none_of(run, &TextLine::has_word))
      std::ranges::fill(std::span(alignment).subspan(start, end - start), std::nullopt);
  }
}

/// Takes the edits back from the file's text, the latest first. Each gets the lines of the file that it takes
/// away.
class Attribution {
 public:
  Attribution(TextLines text, LinePool& pool) : authors(text.size()), text_(std::move(text)), pool_(pool) {
    for (std::size_t line = 0; line < text_.size(); ++line) origins_.emplace_back(line);
  }

  /// For each line of the file, this is the edit that wrote it, or null.
  std::vector<const SessionEdit*> authors;

  void take_back(const EditStep& step) {
    const FileEdit& edit = step.logged->edit;
    const EditReplay replay(edit, pool_);
    if (step.kind == EditKind::Delete) return;
    if (step.after && (step.before || edit.hunks.empty())) {
      Alignment alignment = align(step.after->keys(), text_.keys());
      drop_matches_without_words(*step.after, alignment);
      take_back(step, {*step.after, step.before ? *step.before : TextLines()}, alignment, text_.size());
    } else if (!edit.hunks.empty()) {
      const std::vector<SoughtHunk> hunks = replay.reversed_hunks();
      const std::vector<Placement> placements = place_hunks(hunks, text_, replay.blanks_for(text_));
      std::size_t unchanged_until = text_.size();
      for (std::size_t index = hunks.size(); index-- > 0;) {
        if (placements[index].alignment)
          unchanged_until = take_back(step, hunks[index], *placements[index].alignment, unchanged_until);
      }
    } else if (const Replayed replayed = replay.backwards(text_); replayed.text) {
      take_back(step, {text_, *replayed.text}, align(text_.keys(), text_.keys()), text_.size());
    }
  }

 private:
  /// Changes only the lines before `unchanged_until`, and returns where the first change was.
  std::size_t take_back(const EditStep& step, const SoughtHunk& hunk, const Alignment& alignment,
                        std::size_t unchanged_until) {
    const std::vector<Difference> differences = find_differences(hunk.from.keys(), hunk.to.keys());
    for (const Difference& each : differences | std::views::reverse) {
      std::optional<std::size_t> place;
      if (each.old_start == each.old_end) place = place_in_target(each, alignment, text_.size());
      for (std::size_t line = each.old_end; line-- > each.old_start;) {
        if (!alignment[line] || *alignment[line] >= unchanged_until) continue;
        place = alignment[line];
        if (origins_[*place]) authors[*origins_[*place]] = step.logged;
        text_.lines.erase(text_.lines.begin() + static_cast<std::ptrdiff_t>(*place));
        origins_.erase(origins_.begin() + static_cast<std::ptrdiff_t>(*place));
      }
      if (!place || *place > unchanged_until) continue;
      const TextLines restored = hunk.to.slice(each.new_start, each.new_end);
      text_.lines.insert(text_.lines.begin() + static_cast<std::ptrdiff_t>(*place), restored.lines.begin(),
                         restored.lines.end());
      origins_.insert(origins_.begin() + static_cast<std::ptrdiff_t>(*place), restored.size(), std::nullopt);
      unchanged_until = *place;
    }
    return unchanged_until;
  }

  TextLines text_;
  /// For each line of `text_`, this is its position in the file, unless it was put back from a log.
  std::vector<std::optional<std::size_t>> origins_;
  LinePool& pool_;
};

}  // namespace

Blame blame_file(Service& service, const Path& path, const std::string& text,
                 std::optional<std::size_t> line) {
  LinePool pool;
  const TextLines lines = pool.parse(text);
  if (line && (*line == 0 || *line > lines.size()))
    throw Error(ErrorKind::NotFound, "line-not-found",
                fmt::format("{} has {}, and no line {}.", path.string(),
                            counted(std::ssize(lines.lines), "line"), *line));

  const std::shared_ptr<History> history = service.history();
  const std::vector<IndexedLog> logs =
      history->all_sessions().sessions(IndexWait::WaitForAll, AllSessions::Archiving::Skip);
  RealPaths real_path_of;
  Blame blame{.path = path,
              .line_count = lines.size(),
              .edits = read_edits_of(path, logs, history->all_sessions().edits(), real_path_of)};
  Attribution attribution(lines, pool);
  for (FileHistory& file : group_by_file(blame.edits, std::ref(real_path_of))) {
    if (file.is_replaced || real_path_of(file.path()) != path.native()) continue;
    derive_texts_forwards(file.steps, pool);
    for (const EditStep& step : file.steps | std::views::reverse) attribution.take_back(step);
  }

  for (std::size_t index = line.value_or(1) - 1; index < line.value_or(lines.size()); ++index) {
    BlamedLine& blamed = blame.lines.emplace_back(BlamedLine{index + 1, *lines.lines[index].text});
    const SessionEdit* const author = attribution.authors[index];
    if (author == nullptr) continue;
    blamed.edit = static_cast<std::size_t>(author - blame.edits.data());
    if (!blame.sessions.contains(author->session_id))
      blame.sessions[author->session_id] = *std::ranges::find(logs, author->session_id, &IndexedLog::id);
  }
  return blame;
}

Blame blame_allowed_file(Service& service, const Parameters& parameters) {
  const std::string path = parameters.text("path").value_or("");
  const AllowedPaths allowed_paths = service.allowed_paths();
  files::preview_file(allowed_paths, path, service.config()->settings.secret_files);
  const ResolvedPath file = allowed_paths.locate(path);
  if (file.status.size > limits::kEditedFileBytes)
    throw Error(ErrorKind::TooLarge, "bad-file",
                fmt::format("{} is larger than {} MiB.", path, limits::kEditedFileBytes / limits::kMiB));
  const std::string text = file.folder.first_bytes(file.name, limits::kEditedFileBytes).value_or("");
  const auto line = parameters.text("line") ? std::optional(parameters.count("line", 0)) : std::nullopt;
  return blame_file(service, file.path, text, line);
}

Json blame_json(const Blame& blame) {
  const auto line_json = [&](const BlamedLine& line) {
    if (!line.edit)
      return Json::object({{"line", line.number},
                           {"sessionId", nullptr},
                           {"place", nullptr},
                           {"prompt", nullptr},
                           {"time", nullptr}});
    const SessionEdit& edit = blame.edits[*line.edit];
    return Json::object({{"line", line.number},
                         {"sessionId", edit.session_id},
                         {"place", place_json(edit.place, edit.call_id)},
                         {"prompt", edit.entry.summary},
                         {"time", time_or_null(edit.time)}});
  };
  const auto session_json = [](const SessionMetadata& session) {
    return Json::object({{"agent", session.agent},
                         {"title", text_or_null(session.title)},
                         {"subagentOf", session.is_subagent ? text_or_null(session.parent_id) : nullptr}});
  };
  return Json::object({{"path", blame.path},
                       {"lines", Json::array(blame.lines, line_json)},
                       {"total", blame.line_count},
                       {"sessions", Json::object(blame.sessions, session_json)}});
}

}  // namespace wi::changes
