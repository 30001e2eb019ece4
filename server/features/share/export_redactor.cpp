#include "features/share/export_redactor.h"

#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text/text.h"
#include "features/share/home_folders.h"

namespace wi::share {
namespace {

bool has_terminal_escapes(std::string_view text) {
  return text.find('\x1b') != std::string_view::npos;
}

/// Sorts the stretches, and joins those that overlap.
std::vector<Secret> joined_stretches(std::vector<Secret> secrets) {
  std::ranges::stable_sort(secrets, {}, &Secret::start);
  std::vector<Secret> joined;
  for (const Secret& secret : secrets) {
    if (joined.empty() || secret.start >= joined.back().start + joined.back().length)
      joined.push_back(secret);
    Secret& last = joined.back();
    last.length = std::max(last.length, secret.start + secret.length - last.start);
  }
  return joined;
}

std::string with_masks(std::string_view text, const std::vector<Secret>& secrets) {
  std::string safe;
  std::size_t copied = 0;
  for (const Secret& secret : secrets) {
    safe.append(text.substr(copied, secret.start - copied)).append(kRedactionMask);
    copied = secret.start + secret.length;
  }
  return safe.append(text.substr(copied));
}

/// A string or a number in a JSON text.
struct JsonScalar {
  std::string_view written;
  std::string value;
  bool is_key = false;
  std::string label;  ///< For a short value that has a key, this is `"key": "`.
};

/// Returns nothing unless `json` is a valid object or array.
std::optional<std::vector<JsonScalar>> scalars_in(std::string_view json) {
  if (!(trim(json).starts_with('{') || trim(json).starts_with('[')) || !nlohmann::json::accept(json))
    return std::nullopt;
  std::vector<JsonScalar> scalars;
  constexpr std::size_t kMaxFieldBytes = 512;
  constexpr std::string_view kStarts = "\"-0123456789";
  for (std::size_t start = json.find_first_of(kStarts); start != std::string_view::npos;) {
    const bool is_string = json[start] == '"';
    std::size_t end = start + 1;
    if (is_string) {
      while (json[end] != '"') end += json[end] == '\\' ? 2U : 1U;
      ++end;
    } else {
      end = json.find_first_not_of("0123456789+-.eE", start);
    }
    const std::string_view written = json.substr(start, end - start);
    JsonScalar scalar{written,
                      is_string ? nlohmann::json::parse(written).get<std::string>() : std::string(written),
                      json[json.find_first_not_of(" \t\r\n", end)] == ':'};
    if (!scalar.is_key && scalar.value.size() <= kMaxFieldBytes && !scalars.empty() && scalars.back().is_key)
      scalar.label = '"' + scalars.back().value + "\": \"";
    scalars.push_back(std::move(scalar));
    start = json.find_first_of(kStarts, end);
  }
  return scalars;
}

/// The old or the new text of a hunk.
struct HunkSide {
  std::string text;
  /// Pairs the offset of each line in `text` with its index in the hunk.
  std::vector<std::pair<std::size_t, std::size_t>> lines;

  HunkSide(const DiffHunk& hunk, char mark) {
    for (std::size_t index = 0; index < hunk.lines.size(); ++index) {
      const std::string& line = hunk.lines[index];
      if (!line.starts_with(mark) && !line.starts_with(' ')) continue;
      lines.emplace_back(text.size(), index);
      text.append(line, 1).push_back('\n');
    }
  }
};

}  // namespace

void ExportRedactor::learn(std::string_view text) {
  const std::string plain = has_terminal_escapes(text) ? without_terminal_escapes(text) : std::string(text);
  redactor_.learn(plain);
  learn_key_lines(plain);
  for (const std::string_view name : home_names_in(plain)) ++home_name_counts_[std::string(name)];
}

void ExportRedactor::learn_arguments(std::string_view arguments) {
  const std::optional<std::vector<JsonScalar>> scalars = scalars_in(arguments);
  if (!scalars) return learn(arguments);
  // Only its name may show that a value is a secret. In the JSON itself, a text that ends in "pass" would
  // look like the name of the key after it.
  std::string fields;
  for (const JsonScalar& scalar : *scalars) {
    if (!scalar.is_key) learn(scalar.value);
    if (!scalar.label.empty()) fields += scalar.label + scalar.value + "\"\n";
  }
  redactor_.learn(fields);
}

void ExportRedactor::learn(const DiffHunk& hunk) {
  for (const char mark : {'-', '+'}) learn(HunkSide(hunk, mark).text);
}

void ExportRedactor::learn_key_lines(std::string_view text) {
  static const RE2 encoded(R"(([A-Za-z0-9/][A-Za-z0-9+/=]{7,})\r?$)");
  if (find_fast(text, "PRIVATE KEY") == std::string_view::npos) return;
  for (const Secret& secret : redactor_.find(text)) {
    const std::string_view key = text.substr(secret.start, secret.length);
    if (secret.kind != kPrivateKeyKind || key.find("-----END") == std::string_view::npos) continue;
    for (const std::string_view line : lines_of(key)) {
      if (std::string run; RE2::PartialMatch(line, encoded, &run)) redactor_.add_known(kPrivateKeyKind, run);
    }
  }
}

void ExportRedactor::learn_home_name(std::string_view name) {
  if (is_ordinary_name(name)) return;
  redactor_.add_known(kHomeFolderKind, name);
  // Claude Code puts dashes for these characters in the name of a project's folder.
  std::string dashed(name);
  std::ranges::replace_if(dashed, [](char each) { return each == '.' || each == '_' || each == ' '; }, '-');
  redactor_.add_known(kHomeFolderKind, dashed);
}

void ExportRedactor::finish_learning() {
  // A rarer name may be that of a web page, such as /home/settings, so it is hidden only in paths.
  const auto commonest =
      std::ranges::max_element(home_name_counts_, {}, [](const auto& name) { return name.second; });
  if (commonest != home_name_counts_.end()) learn_home_name(commonest->first);
}

std::vector<Secret> ExportRedactor::find(std::string_view text) const {
  std::vector<Secret> secrets = redactor_.find(text);
  for (const std::string_view name : home_names_in(text))
    secrets.push_back({static_cast<std::size_t>(name.data() - text.data()), name.size(), kHomeFolderKind});
  return joined_stretches(std::move(secrets));
}

std::string ExportRedactor::hide(std::string_view text, const std::vector<Secret>& secrets) {
  constexpr std::size_t kContextBytes = 48;
  const auto continues_character = [](char each) {
    return (static_cast<unsigned char>(each) & 0xC0U) == 0x80U;
  };
  std::string safe = with_masks(text, secrets);
  const std::string_view shown = safe;
  std::size_t copied = 0;
  std::size_t mask_end = 0;
  for (const Secret& secret : secrets) {
    const std::size_t mask_start = mask_end + secret.start - copied;
    mask_end = mask_start + kRedactionMask.size();
    copied = secret.start + secret.length;
    std::string_view before =
        shown.substr(0, mask_start).substr(mask_start - std::min(mask_start, kContextBytes));
    while (!before.empty() && continues_character(before.front())) before.remove_prefix(1);
    const std::string_view after = first_bytes(shown.substr(mask_end), kContextBytes);
    hidden_.push_back({secret.kind, std::string(text.substr(secret.start, secret.length)),
                       without_terminal_escapes(before.substr(before.rfind('\n') + 1)),
                       without_terminal_escapes(after.substr(0, after.find_first_of("\r\n")))});
  }
  return safe;
}

void ExportRedactor::redact(std::string& text) {
  std::vector<Secret> secrets = find(text);
  if (has_terminal_escapes(text)) {
    // A colour code can split a secret, or part it from its name. Such a text loses its colours.
    std::string plain = without_terminal_escapes(text);
    std::vector<Secret> in_plain = find(plain);
    if (without_terminal_escapes(with_masks(text, secrets)) != with_masks(plain, in_plain)) {
      text = std::move(plain);
      secrets = std::move(in_plain);
    }
  }
  if (!secrets.empty()) text = hide(text, secrets);
}

void ExportRedactor::redact_arguments(std::string& arguments) {
  const std::optional<std::vector<JsonScalar>> scalars = scalars_in(arguments);
  if (!scalars) return redact(arguments);
  std::string safe;
  std::size_t copied = 0;
  for (const JsonScalar& scalar : *scalars) {
    std::string value = scalar.value;
    redact(value);
    if (value == scalar.value && !scalar.label.empty()) {
      // Only its name may show that a value is a secret, as in {"password": "admin"}.
      const std::string field = scalar.label + value + '"';
      const std::vector<Secret> secrets = find(field);
      if (secrets.size() == 1 && secrets[0].start == scalar.label.size() &&
          secrets[0].length == value.size()) {
        hide(field, secrets);
        value = kRedactionMask;
      }
    }
    if (value == scalar.value) continue;
    const auto start = static_cast<std::size_t>(scalar.written.data() - arguments.data());
    safe.append(arguments, copied, start - copied).append(Json(value).text());
    copied = start + scalar.written.size();
  }
  arguments = safe.append(arguments, copied);
}

void ExportRedactor::redact(DiffHunk& hunk) {
  std::vector<std::vector<Secret>> by_line(hunk.lines.size());
  for (const char mark : {'-', '+'}) {
    const HunkSide side(hunk, mark);
    for (const Secret& secret : find(side.text)) {
      const std::size_t end = secret.start + secret.length;
      auto line =
          std::ranges::upper_bound(side.lines, secret.start, {}, [](const auto& each) { return each.first; });
      for (--line; line != side.lines.end() && line->first < end; ++line) {
        const auto [offset, index] = *line;
        const std::size_t from = std::max(secret.start, offset) - offset;
        const std::size_t to = std::min(end - offset, hunk.lines[index].size() - 1);
        if (from < to) by_line[index].push_back({from + 1, to - from, secret.kind});
      }
    }
  }
  for (std::size_t index = 0; index < by_line.size(); ++index)
    hunk.lines[index] = hide(hunk.lines[index], joined_stretches(std::move(by_line[index])));
}

void ExportRedactor::redact_excerpt(std::string& text, std::size_t first_hidden) const {
  constexpr std::size_t kMinStartBytes = 4;
  if (text.empty()) return;
  if (has_terminal_escapes(text)) text = without_terminal_escapes(text);
  std::string_view kept = text;
  for (const std::string_view ellipsis : {"…", "..."}) {
    if (kept.ends_with(ellipsis)) kept.remove_suffix(ellipsis.size());
  }

  std::vector<Secret> secrets = find(text);
  for (std::size_t index = first_hidden; index < hidden_.size(); ++index) {
    const std::string_view kind = hidden_[index].kind;
    const std::string value = excerpt(hidden_[index].value, text.size() + 1);
    if (value.empty()) continue;
    // A home folder's name may be an ordinary word, which `find` hides only where it should.
    if (kind != kHomeFolderKind) {
      for (std::size_t at = text.find(value); at != std::string::npos;
           at = text.find(value, at + value.size()))
        secrets.push_back({at, value.size(), kind});
    }
    for (std::size_t length = std::min(value.size() - 1, kept.size()); length >= kMinStartBytes; --length) {
      if (kept.ends_with(std::string_view(value).substr(0, length)))
        secrets.push_back({kept.size() - length, length, kind});
    }
  }
  text = with_masks(text, joined_stretches(std::move(secrets)));
}

}  // namespace wi::share
