#include "features/share/transcript.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/session_lookup.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/changes/session_changes.h"
#include "features/share/home_folders.h"
#include "history/replay/full_entries.h"

namespace wi::share {
namespace {

void require_chosen_entries(const Session& session, const ExportOptions& options) {
  for (const IndexRange& range : options.entries) {
    if (std::cmp_less(range.last, session.summary.entry_count)) continue;
    throw Error(ErrorKind::NotFound, "entry-not-found",
                fmt::format("There is no entry {}. The session has {}, counted from 0.", range.last,
                            session.summary.entry_count));
  }
}

/// `redactor` is null unless the export is redacted.
void add_edits(Service& service, Transcript& transcript, ExportRedactor* redactor) {
  changes::SessionChanges logged(service, transcript.family, changes::SessionChanges::Secrets::Skip);
  const std::set<std::int64_t> with_edits = logged.entries();
  for (TranscriptEntry& entry : transcript.entries) {
    if (entry.full.parts.empty() || !with_edits.contains(entry.full.entry)) continue;
    for (const changes::ChangedFile& file : logged.select(entry.full.entry)) {
      for (const changes::EditStep* const step : file.steps) {
        if (step->logged->session_id != transcript.family.session.id) continue;
        const changes::NetChange change = logged.change_of(*file.history, {&step, 1});
        entry.edits.push_back({step->logged->place, step->logged->call_id,
                               logged.workspace.name_of(step->path_after()),
                               change.is_move() ? logged.workspace.name_of(step->path) : "",
                               changes::status_name(change), change.notes, change.hunks});
        if (redactor == nullptr) continue;
        for (const DiffHunk& hunk : change.hunks) redactor->learn(hunk);
        if (change.before) redactor->learn_key_lines(change.before->normalized());
        if (change.after) redactor->learn_key_lines(change.after->normalized());
      }
    }
  }
}

/// A session's title and its subagents' names tell of entries that may not have been chosen.
void drop_unchosen_titles(SessionFamily& family, const ExportOptions& options) {
  for (Session& subagent : family.subagents) {
    AboutFold& about = subagent.summary.about;
    about.title = about.first_prompt = about.subagent_name = std::nullopt;
  }
  if (options.includes(0)) return;
  AboutFold& about = family.session.summary.about;
  const auto first =
      static_cast<std::int64_t>(std::ranges::min(options.entries, {}, &IndexRange::first).first);
  const OutlineEntry* const entry = outline_entry_in(family.session.records, first);
  about.title = std::nullopt;
  about.first_prompt = entry != nullptr ? std::optional(entry->summary) : std::nullopt;
}

void learn_session(const Session& session, ExportRedactor& redactor) {
  const AboutFold& about = session.summary.about;
  redactor.learn(about.title.value_or(""));
  const std::string home = platform::home_folder().string();
  if (const std::vector<std::string_view> folders = split(home, '/'); !folders.empty())
    redactor.learn_home_name(folders.back());
  for (const std::string& folder : {about.cwd.value_or(""), about.starting_folder(), home}) {
    for (const std::string_view name : home_names_in(folder)) redactor.learn_home_name(name);
  }
}

void redact_entry(TranscriptEntry& entry, Transcript& transcript, ExportRedactor& redactor) {
  const std::size_t first_of_entry = redactor.hidden().size();
  for (EntryPart& part : entry.full.parts) {
    const std::size_t first_of_part = redactor.hidden().size();
    if (part.use) {
      redactor.redact_arguments(part.arguments.text);
      redactor.redact_excerpt(part.use->subject, first_of_part);
      redactor.redact(part.use->name);
    }
    redactor.redact(part.text.text);
    redactor.redact(part.source);
    part.text.whole_bytes = part.text.text.size();
    part.arguments.whole_bytes = part.arguments.text.size();
    transcript.hidden_places.push_back(
        {first_of_part, part.place, part.use ? part.use->call_id : part.call_id});
  }
  if (OutlineEntry* const outline = outline_entry_in(transcript.family.session.records, entry.full.entry)) {
    for (std::string* const text : {&outline->summary, &outline->reply, &outline->error})
      redactor.redact_excerpt(*text, first_of_entry);
  }
  for (TranscriptEdit& edit : entry.edits) {
    transcript.hidden_places.push_back({redactor.hidden().size(), edit.place, edit.call_id});
    redactor.redact(edit.name);
    redactor.redact(edit.old_name);
    for (DiffHunk& hunk : edit.hunks) redactor.redact(hunk);
  }
}

void redact_titles(AboutFold& about, const ExportRedactor& redactor) {
  for (std::optional<std::string>* const text : {&about.title, &about.first_prompt, &about.subagent_name}) {
    if (*text) redactor.redact_excerpt(**text, 0);
  }
}

/// The whole of a subagent's task may be in no text that the export has seen, so a word that was cut goes.
void drop_cut_word(std::optional<std::string>& task) {
  if (task && excerpt(*task, kSummaryGraphemes - 2).size() < task->size())
    task = task->substr(0, task->rfind(' ') + 1) + "…";
}

void redact_transcript(Transcript& transcript, ExportRedactor& redactor) {
  for (TranscriptEntry& entry : transcript.entries) redact_entry(entry, transcript, redactor);

  Session& session = transcript.family.session;
  AboutFold& about = session.summary.about;
  transcript.hidden_places.push_back({.first = redactor.hidden().size()});
  if (about.cwd) redactor.redact(*about.cwd);
  for (Warning& warning : session.warnings) redactor.redact(warning.message);
  // The title is redacted whole as well, so that the preview lists a secret that is nowhere else.
  std::string title = about.title.value_or("");
  redactor.redact(title);
  redact_titles(about, redactor);
  for (Session& subagent : transcript.family.subagents) {
    drop_cut_word(subagent.summary.about.first_prompt);
    redact_titles(subagent.summary.about, redactor);
  }
  transcript.hidden = redactor.hidden();
}

}  // namespace

Transcript read_transcript(Service& service, SessionFamily family, const ExportOptions& options) {
  Transcript transcript{.family = std::move(family),
                        .is_partial = !options.entries.empty(),
                        .is_redacted = options.is_redacted};
  const Session& session = transcript.family.session;
  require_readable(session);
  require_chosen_entries(session, options);

  ExportRedactor redactor(service.config()->settings.redactor());
  read_full_entries(*session.agent, session.log, session.summary.undone_lines, [&](const FullEntry& full) {
    // An entry that is left out can still show that a value in a chosen one is a secret.
    for (const EntryPart& part : full.parts) {
      if (!options.is_redacted) break;
      redactor.learn(part.text.text);
      redactor.learn_arguments(part.arguments.text);
    }
    if (full.entry == kBeforeFirstPrompt) {
      transcript.entries.push_back({transcript.is_partial ? FullEntry{} : full});
    } else if (options.includes(full.entry) && outline_entry_in(session.records, full.entry) != nullptr) {
      transcript.entries.push_back({full});
    }
  });
  if (options.format == ExportFormat::Html)
    add_edits(service, transcript, options.is_redacted ? &redactor : nullptr);
  if (options.is_redacted) learn_session(session, redactor);
  if (transcript.is_partial) drop_unchosen_titles(transcript.family, options);
  if (options.is_redacted) {
    redactor.finish_learning();
    redact_transcript(transcript, redactor);
  }
  return transcript;
}

}  // namespace wi::share
