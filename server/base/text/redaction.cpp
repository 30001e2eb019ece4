#include "base/text/redaction.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>

#include "base/text/secret_rules.h"

namespace wi {
namespace {

/// A shorter value would match too much ordinary text.
constexpr std::size_t kMinRepeatedBytes = 4;
/// A shorter value is hidden elsewhere only as a whole word.
constexpr std::size_t kMinSubstringBytes = 8;
/// Limiting the values that are looked for keeps the work at each position constant.
constexpr std::size_t kMaxRepeatedBytes = 512;

/// Puts white space in place of the escapes in JSON text, so that one table serves for both JSON and plain
/// text. Every byte keeps its offset.
std::string without_json_escapes(std::string_view text) {
  std::string plain(text);
  for (std::size_t at = plain.find('\\'); at < plain.size() - 1 && !plain.empty();
       at = plain.find('\\', at + 2)) {
    char& escaped = plain[at + 1];
    if (escaped != 'n' && escaped != 'r' && escaped != 't' && escaped != '"') continue;
    plain[at] = ' ';
    if (escaped != '"') escaped = escaped == 'n' ? '\n' : ' ';
  }
  return plain;
}

bool is_in_word(std::string_view text, std::size_t at) {
  return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

/// Returns the longest known value that `rest` starts with.
Redactor::KnownValues::const_iterator longest_at(const Redactor::KnownValues& known, std::string_view rest) {
  for (rest = rest.substr(0, kMaxRepeatedBytes); !rest.empty();) {
    auto candidate = known.upper_bound(rest);
    if (candidate == known.begin()) break;
    if (rest.starts_with((--candidate)->first)) return candidate;
    rest = {rest.begin(), std::ranges::mismatch(rest, candidate->first).in1};
  }
  return known.end();
}

void find_known(const Redactor::KnownValues& known, std::string_view text, std::vector<Secret>& found) {
  if (known.empty()) return;
  const std::string plain = without_json_escapes(text);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto value = longest_at(known, text.substr(at));
    if (value == known.end()) continue;
    const std::size_t length = value->first.size();
    const bool is_whole_word = (at == 0 || !is_in_word(plain, at - 1)) && !is_in_word(plain, at + length);
    if (length >= kMinSubstringBytes || is_whole_word) found.push_back({at, length, value->second});
  }
}

void remember(std::string_view text, std::span<const Secret> secrets, Redactor::KnownValues& known) {
  for (const Secret& secret : secrets) {
    const std::string_view value = text.substr(secret.start, secret.length);
    if (value.size() >= kMinRepeatedBytes && value.size() <= kMaxRepeatedBytes && !is_common_word(value))
      known.emplace(value, secret.kind);
  }
}

std::vector<Secret> without_overlaps(std::vector<Secret> secrets) {
  std::ranges::stable_sort(secrets, {}, &Secret::start);
  std::vector<Secret> merged;
  for (const Secret& secret : secrets) {
    if (merged.empty() || secret.start >= merged.back().start + merged.back().length) {
      merged.push_back(secret);
    } else {
      Secret& last = merged.back();
      last.length = std::max(last.length, secret.start + secret.length - last.start);
    }
  }
  return merged;
}

}  // namespace

Redactor::Redactor(std::span<const std::string> user_patterns) {
  for (const std::string& pattern : user_patterns)
    user_patterns_.push_back(std::make_shared<const RE2>(pattern, RE2::Quiet));
}

void Redactor::learn(std::string_view text) {
  remember(text, recognise(text), known_);
}

void Redactor::add_known(std::string_view kind, std::string_view value) {
  if (!value.empty()) known_.emplace(value.substr(0, kMaxRepeatedBytes), kind);
}

std::vector<Secret> Redactor::recognise(std::string_view text) const {
  const std::string plain = without_json_escapes(text);
  std::vector<Secret> found = secrets_by_rules(plain);
  for (const std::shared_ptr<const RE2>& pattern : user_patterns_) {
    for_each_capture(*pattern, plain, [&](std::string_view value) {
      found.push_back({static_cast<std::size_t>(value.data() - plain.data()), value.size(), "custom"});
    });
  }
  return found;
}

std::vector<Secret> Redactor::find(std::string_view text) const {
  std::vector<Secret> found = recognise(text);
  KnownValues in_this_text;
  remember(text, found, in_this_text);
  find_known(in_this_text, text, found);
  find_known(known_, text, found);
  return without_overlaps(std::move(found));
}

std::string Redactor::redacted(std::string_view text) const {
  std::string safe;
  std::size_t copied = 0;
  for (const Secret& secret : find(text)) {
    safe.append(text.substr(copied, secret.start - copied)).append(kRedactionMask);
    copied = secret.start + secret.length;
  }
  return safe.append(text.substr(copied));
}

std::optional<std::string> fault_in_secret_pattern(const std::string& pattern) {
  const RE2 compiled(pattern, RE2::Quiet);
  if (!compiled.ok()) return compiled.error();
  return RE2::FullMatch("", compiled) ? std::optional("it matches an empty text") : std::nullopt;
}

}  // namespace wi
