#include "features/changes/undo.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "app/common_json.h"
#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/hash.h"
#include "base/text/text.h"
#include "features/changes/session_changes.h"
#include "features/sessions/list.h"
#include "features/storage/replaced_files.h"

namespace wi::changes {
namespace {

/// Says why one file cannot be taken back.
struct Refusal {
  const char* code;
  std::string reason;
};

Refusal refusal_for(Mismatch mismatch) {
  if (mismatch == Mismatch::Ambiguous)
    return {"ambiguous-place", "the edit fits more than one place in the file"};
  if (mismatch == Mismatch::NotLogged)
    return {"text-not-logged", "the log does not hold all of the text that was replaced"};
  return {"conflict", "the lines that were edited have changed again since"};
}

/// Works out what each path must hold afterwards, and writes nothing.
class UndoPlanner {
 public:
  UndoPlanner(SessionChanges& changes, UndoReport& report) : changes_(changes), report_(report) {}

  std::vector<storage::FileReplacement> plan(const std::vector<ChangedFile>& files) {
    for (const ChangedFile& file : files) {
      if (const std::optional<Refusal> refusal = plan_file(file)) refuse(file.path(), *refusal);
    }
    // One file can go back to a path that another leaves, so every removal is known by now.
    for (auto& [path, wanted] : returning_) {
      const DiskFile& there = changes_.workspace.file(path);
      const bool is_vacated = planned_.contains(there.relative_path) && !planned_[there.relative_path].after;
      if (there.state == DiskFile::State::Present && !is_vacated && there.text != wanted.after) {
        refuse(path, {"conflict", "another file now has its name"});
      } else {
        put(there, std::move(wanted.after), wanted.permissions);
      }
    }
    std::vector<storage::FileReplacement> replacements;
    for (auto& [name, replacement] : planned_) {
      if (replacement.before == replacement.after) continue;
      const bool is_secret = secret_names_.contains(name);
      report_.files.push_back(
          {name, replacement.before.has_value(), replacement.after.has_value(),
           is_secret ? std::vector<DiffHunk>()
                     : make_hunks(replacement.before.value_or(""), replacement.after.value_or(""))});
      replacements.push_back(std::move(replacement));
    }
    return replacements;
  }

 private:
  std::optional<Refusal> plan_file(const ChangedFile& file) {
    const FileHistory& history = *file.history;
    NetChange change = file.change;
    if (!change.old_path && !change.new_path) return std::nullopt;
    for (const std::string& path : {history.path(), change.old_path.value_or(history.path())}) {
      const DiskFile& on_disk = changes_.workspace.file(path);
      if (on_disk.state == DiskFile::State::Outside)
        return Refusal{"outside-workspace", "it is not beneath the working folder"};
      if (on_disk.state == DiskFile::State::Unreadable)
        return Refusal{"bad-file", on_disk.problem.substr(0, on_disk.problem.find_last_not_of('.') + 1)};
    }
    const DiskFile& on_disk = changes_.file_on_disk(history);
    const bool is_gone = on_disk.state == DiskFile::State::Missing;
    if (change.is_empty() && (change.before || file.disk == DiskAgreement::Agrees)) return std::nullopt;
    if (file.disk == DiskAgreement::Undone || (is_gone && !change.old_path)) {
      report_.skipped.push_back(
          {changes_.workspace.name_of(file.path()), "already-undone", "it no longer has these edits"});
      return std::nullopt;
    }
    if (change.new_path && (is_gone || history.is_replaced))
      return Refusal{"conflict", "it has been deleted, moved or replaced since"};
    if (change.notes.contains(DiffNote::OldTextAssumed))
      report_.warnings.push_back(
          {"old-text-assumed",
           fmt::format(
               "The log does not say what {} held just before, so it gets the last text that was logged.",
               changes_.workspace.name_of(file.path()))});

    if (!change.new_path) {
      if (!change.before) return refusal_for(Mismatch::NotLogged);
      returning_[*change.old_path].after = change.before->bytes();
      return std::nullopt;
    }
    std::variant<TextLines, Mismatch> reverted = revert(change, file.steps, *changes_.text_on_disk(history));
    if (std::holds_alternative<Mismatch>(reverted) && file.disk != DiskAgreement::Agrees && !change.before)
      reverted = revert_without_later_edits(file, std::get<Mismatch>(reverted));
    if (const auto* mismatch = std::get_if<Mismatch>(&reverted)) return refusal_for(*mismatch);
    const TextLines& text = std::get<TextLines>(reverted);

    if (!change.old_path && !text.lines.empty())
      return Refusal{"conflict", "it would be deleted, but has been added to since"};
    if (change.old_path == change.new_path) {
      put(on_disk, text.bytes(), on_disk.permissions);
      return std::nullopt;
    }
    if (changes_.workspace.name_of(*change.new_path) != on_disk.relative_path)
      return Refusal{"conflict", "it has been moved since"};
    put(on_disk, std::nullopt, on_disk.permissions);
    if (change.old_path)
      returning_[*change.old_path] = {.after = text.bytes(), .permissions = on_disk.permissions};
    if (change.old_path && on_disk.is_secret)
      secret_names_.insert(changes_.workspace.name_of(*change.old_path));
    return std::nullopt;
  }

  static std::variant<TextLines, Mismatch> revert(const NetChange& change,
                                                  std::span<const EditStep* const> steps,
                                                  const TextLines& on_disk) {
    if (!change.before) return (*std::ranges::find_if_not(steps, &EditStep::is_known))->mismatch;
    if (change.notes.contains(DiffNote::OtherChanges)) return Mismatch::Conflict;
    if (is_change_ambiguous(*change.after, *change.before, on_disk)) return Mismatch::Ambiguous;
    std::optional<TextLines> merged = merge_change(*change.after, *change.before, on_disk);
    if (!merged) return Mismatch::Conflict;
    return std::move(*merged);
  }

  /// The session's later edits may have been undone already, and then they only mislead.
  std::variant<TextLines, Mismatch> revert_without_later_edits(const ChangedFile& file,
                                                               Mismatch first_mismatch) {
    const SharedText on_disk = changes_.text_on_disk(*file.history);
    std::vector<EditStep> steps;
    steps.reserve(file.steps.size());
    for (const EditStep* step : file.steps)
      steps.push_back({step->logged, step->kind, step->path, step->moved_to});
    derive_texts_forwards(steps, changes_.pool);
    derive_texts_backwards(steps, on_disk, changes_.pool);
    std::vector<const EditStep*> selected;
    for (const EditStep& step : steps) {
      if (!step.is_known() || !step.is_exact) return first_mismatch;
      selected.push_back(&step);
    }
    return revert(changes_.change_of(*file.history, selected), selected, *on_disk);
  }

  void put(const DiskFile& file, std::optional<std::string> text, std::optional<std::uint32_t> permissions) {
    const bool is_present = file.state == DiskFile::State::Present;
    planned_[file.relative_path] = {file.relative_path, is_present ? std::optional(file.text) : std::nullopt,
                                    std::move(text), permissions};
    if (file.is_secret) secret_names_.insert(file.relative_path);
  }

  void refuse(const std::string& path, const Refusal& refusal) {
    report_.failed.push_back({changes_.workspace.name_of(path), refusal.code, refusal.reason});
  }

  SessionChanges& changes_;
  UndoReport& report_;
  std::map<std::string, storage::FileReplacement> planned_;
  /// These files were deleted or moved away, and come back to these absolute paths.
  std::map<std::string, storage::FileReplacement> returning_;
  std::set<std::string> secret_names_;
};

std::string digest_of_plan(const std::vector<storage::FileReplacement>& replacements) {
  Checksum checksum;
  for (const storage::FileReplacement& each : replacements)
    checksum.add(fmt::format("{}\n{}\n{}\n", each.path, each.before ? Checksum::of(*each.before) : "",
                             each.after ? Checksum::of(*each.after) : ""));
  return checksum.hex();
}

std::string prompt_of(const Session& session, std::int64_t entry) {
  for (const auto* entries : {&session.records.entries, &session.records.undone_entries}) {
    const auto found = std::ranges::find(*entries, entry, &OutlineEntry::index);
    if (found != entries->end()) return excerpt(found->summary, 60);
  }
  return "";
}

std::string message_for_agent(const UndoReport& report, const std::string& prompt) {
  std::vector<std::string> names;
  names.reserve(report.files.size());
  for (const UndoReport::File& file : report.files)
    names.push_back(file.name + (file.exists_afterwards ? "" : " (removed)"));
  return fmt::format(
      "I undid the edits that you made {} in: {}. Read these files again before you rely on them.",
      prompt.empty() ? "in this session" : fmt::format(R"(for "{}")", prompt), fmt::join(names, ", "));
}

void add_session_problems(Service& service, SessionChanges& changes, std::optional<std::int64_t> entry,
                          const Parameters& parameters, UndoReport& report) {
  const Session& session = changes.family.session;
  if (!parameters.flag("evenIfOpen", false) && sessions::is_at_work(service, session.id))
    report.failed.push_back({session.id, "turn-open",
                             "its turn is still running, so wait or stop it first. If its agent has crashed, "
                             "add --even-if-open"});
  if (!changes.workspace.root())
    report.failed.push_back(
        {report.folder, "no-workspace",
         R"(the working folder is gone, or may not be changed unless "roots" in the config file names it)"});
  if (const std::int64_t commands = count_commands(changes.family, entry); commands > 0)
    report.warnings.push_back(
        {"ran-commands", fmt::format("The agent also ran {}. What those changed is not logged, and stays.",
                                     counted(commands, "command"))});
}

}  // namespace

std::optional<Error> UndoReport::failure() const {
  if (failed.empty()) return std::nullopt;
  const auto& [subject, code, reason, title] = failed.front();
  const std::string more =
      failed.size() > 1 ? fmt::format(" There are {} more problems.", failed.size() - 1) : "";
  return Error(ErrorKind::Conflict, code,
               fmt::format("Nothing was changed. {}: {}.{}", subject, reason, more));
}

UndoReport undo(Service& service, const std::string& session_id, const Parameters& parameters) {
  const bool is_forced = parameters.flag("force", false);
  const storage::StorageContext context = storage::StorageContext::of(service);
  const FileHandle lock = is_forced ? context.lock() : FileHandle();
  const SessionFamily family = service.history()->family(session_id, kForChanges);
  const std::optional<std::int64_t> entry = entry_parameter(parameters, family.session.summary);
  const std::vector<std::string> paths = parameters.all("paths");
  if (!entry && paths.empty()) throw bad_parameter("entry", "an entry's index, unless files are named", "");

  SessionChanges changes(service, family, SessionChanges::Secrets::Read);
  for (const std::string& path : paths) {
    if (changes.select(entry, {path}).empty())
      throw Error(ErrorKind::NotFound, "no-edits",
                  fmt::format("The {} has no logged edit of {}.", entry ? "entry" : "session", path));
  }
  UndoReport report{.folder = changes.workspace.folder()};
  add_session_problems(service, changes, entry, parameters, report);
  if (!changes.workspace.root()) return report;
  const std::vector<storage::FileReplacement> replacements =
      UndoPlanner(changes, report).plan(changes.select(entry, paths));
  if (report.failed.empty() && replacements.empty())
    report.failed.push_back({family.session.id, "nothing-to-undo",
                             report.skipped.empty() ? "the log has no change to take back there"
                                                    : "those edits have been taken back already"});
  if (!report.failed.empty()) return report;

  const std::string prompt = entry ? prompt_of(family.session, *entry) : "";
  report.plan = digest_of_plan(replacements);
  report.message_for_agent = message_for_agent(report, prompt);
  if (!is_forced) return report;
  if (parameters.text("plan").value_or(report.plan) != report.plan)
    throw Error(ErrorKind::Conflict, "plan-changed",
                "The files are no longer those of the preview, so nothing was done. Preview it again.");
  report.trash_id =
      storage::replace_through_trash(context,
                                     {.session_id = family.session.id,
                                      .agent = std::string(family.session.agent->name()),
                                      .title = prompt.empty() ? title_of(family.session) : prompt,
                                      .workspace = changes.workspace.root()->canonical},
                                     replacements);
  report.is_preview = false;
  return report;
}

Json undo_json(const UndoReport& report) {
  constexpr std::size_t kMaxLines = 1000;
  const auto file_json = [](const UndoReport::File& file) {
    const char* const action = !file.exists_afterwards ? "delete" : file.exists_now ? "modify" : "create";
    return Json::object(
        {{"name", file.name}, {"action", action}, {"hunks", hunks_json(file.hunks, kMaxLines)}});
  };
  Json body = Json::object({{"preview", report.is_preview},
                            {"folder", text_or_null(report.folder)},
                            {"files", Json::array(report.files, file_json)},
                            {"skipped", Json::array(report.skipped, storage::problem_json)},
                            {"failed", Json::array(report.failed, storage::problem_json)},
                            {"warnings", Json::array(report.warnings, warning_json)},
                            {"plan", text_or_null(report.plan)},
                            {"trashId", text_or_null(report.trash_id)},
                            {"messageForAgent", text_or_null(report.message_for_agent)}});
  const std::optional<Error> failure = report.failure();
  return failure ? std::move(body).with_all_of(error_json(*failure)) : std::move(body);
}

}  // namespace wi::changes
