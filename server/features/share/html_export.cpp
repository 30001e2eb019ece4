#include "features/share/html_export.h"

#include <fmt/format.h>

#include "app/common_json.h"
#include "app/formatting.h"
#include "base/embedded.h"
#include "base/text/text.h"
#include "features/changes/session_changes.h"
#include "features/sessions/entries.h"
#include "features/sessions/overview.h"

namespace wi::share {
namespace {

/// The result is safe between tags, but not in an attribute.
std::string as_html_text(std::string_view text) {
  std::string escaped;
  for (const char each : printable_lines(without_terminal_escapes(text))) {
    switch (each) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      default: escaped += each;
    }
  }
  return escaped;
}

/// Without a "<", no text can end the script element that holds the JSON, or open a comment in it.
std::string as_script_data(const Json& json) {
  std::string escaped;
  for (const char each : json.text()) {
    if (each == '<') {
      escaped += "\\u003c";
    } else {
      escaped += each;
    }
  }
  return escaped;
}

std::string plain_entry_html(const FullEntry& entry) {
  std::string html;
  for (const EntryPart& part : entry.parts) {
    if (part.kind != PartKind::Prompt && part.kind != PartKind::Reply) continue;
    html +=
        fmt::format(R"(<div class="wi-part" data-kind="{}"><p class="wi-typed{}" dir="auto">{}</p></div>)",
                    sessions::part_kind_name(part.kind), part.kind == PartKind::Prompt ? " wi-bubble" : "",
                    as_html_text(part.text.text));
  }
  if (html.empty()) return html;
  return fmt::format("<article class=\"wi-reader\" data-undone=\"{}\">{}</article>\n",
                     is_undone_entry(entry.entry), html);
}

Json transcript_edit_json(const TranscriptEdit& edit) {
  return Json::object({{"place", place_json(edit.place, edit.call_id)},
                       {"name", edit.name},
                       {"oldName", text_or_null(edit.old_name)},
                       {"status", edit.status},
                       {"notes", Json::array(edit.notes, changes::note_name)},
                       {"hunks", changes::hunks_json(edit.hunks, SIZE_MAX)}});
}

}  // namespace

void write_html(const Transcript& transcript, const CostReport& cost, const ExportSink& write) {
  const Session& session = transcript.family.session;
  const std::string title = as_html_text(title_of(session));
  write("<!doctype html>\n<html lang=\"en\">\n<head>\n");
  write(embedded_file("share/head.html").value());
  write(fmt::format(
      "<title>{0}</title>\n</head>\n<body>\n<main class=\"wi wi-shared\" id=\"plain\">\n"
      "<header><h1 dir=\"auto\">{0}</h1><p class=\"wi-meta\">{1} To see the tool calls too, allow "
      "scripts.</p></header>\n",
      title, transcript.is_redacted ? "Redacted." : "Not redacted."));
  for (const TranscriptEntry& entry : transcript.entries) write(plain_entry_html(entry.full));

  write(fmt::format(
      "</main>\n"
      R"(<script type="application/json" id="transcript">{{"session":{},"redacted":{},"entries":[)",
      as_script_data(sessions::exported_session_json(session)), transcript.is_redacted));
  for (const TranscriptEntry& entry : transcript.entries) {
    const OutlineEntry* const outline = outline_entry_in(session.records, entry.full.entry);
    write(&entry == &transcript.entries.front() ? "\n" : ",\n");
    write(as_script_data(
        sessions::full_entry_json(entry.full, session, outline, bill_of_entry(cost, entry.full.entry))
            .with({{"edits", Json::array(entry.edits, transcript_edit_json)}})));
  }
  write("]}</script>\n");
  write(embedded_file("share/script.html").value());
  write("</body>\n</html>\n");
}

}  // namespace wi::share
