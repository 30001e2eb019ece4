#include "base/text/redaction.h"

#include <algorithm>
#include <array>

#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::string_view kMask = "[REDACTED]";
constexpr std::size_t kNowhere = std::string_view::npos;

constexpr auto kKeyPrefixes = std::to_array<std::string_view>(
    {"sk-",    "sk_", "rk_",   "ghp_", "gho_", "ghu_",   "ghs_", "ghr_", "github_pat_",
     "glpat-", "xox", "xapp-", "AKIA", "ASIA", "AKID",   "LTAI", "AIza", "ya29.",
     "npm_",   "hf_", "pypi-", "eyJ",  "SG.",  "whsec_", "gsk_", "xai-"});
constexpr auto kPasswordNames = std::to_array<std::string_view>(
    {"password", "passwd", "passphrase", "_pass", "_pwd", "secret", "密码", "口令"});
constexpr auto kKeyNames = std::to_array<std::string_view>(
    {"key", "token", "credential", "credentials", "auth", "authorization", "cookie", "密钥", "令牌"});

enum class Glyph : std::uint8_t { Upper, Lower, Digit, Other };

Glyph glyph_of(char each) {
  if (each >= 'A' && each <= 'Z') return Glyph::Upper;
  if (each >= 'a' && each <= 'z') return Glyph::Lower;
  return each >= '0' && each <= '9' ? Glyph::Digit : Glyph::Other;
}

bool has(Glyph glyph, std::string_view text) {
  return std::ranges::find(text, glyph, glyph_of) != text.end();
}

bool is_of_word(char each) {
  return glyph_of(each) != Glyph::Other || std::string_view("_-+/.").find(each) != kNowhere;
}

/// Random base64 changes between capitals, small letters and digits at six places in ten, and names at under
/// three.
bool looks_random(std::string_view word) {
  constexpr std::size_t kGitHashDigits = 40;
  if (word.find_first_not_of("0123456789abcdefABCDEF") == kNowhere)
    return word.size() >= 32 && word.size() != kGitHashDigits;
  const std::string_view first_part = word.substr(0, word.find('/'));
  const bool starts_as_path =
      first_part.size() != 1 && !has(Glyph::Upper, first_part) && !has(Glyph::Digit, first_part);
  if (starts_as_path || word.find('.') != kNowhere) return false;
  std::size_t changes = 0;
  for (std::size_t index = 1; index < word.size(); ++index) {
    const Glyph before = glyph_of(word[index - 1]);
    const Glyph glyph = glyph_of(word[index]);
    if (before != glyph && before != Glyph::Other && glyph != Glyph::Other) ++changes;
  }
  const bool is_mixed = has(Glyph::Digit, word) && has(Glyph::Upper, word) && has(Glyph::Lower, word);
  return word.size() >= 24 && is_mixed && 5 * changes >= 2 * word.size();
}

bool looks_like_key(std::string_view word) {
  const auto starts_it = [&](std::string_view prefix) {
    const std::string_view rest = word.substr(std::min(prefix.size(), word.size()));
    const bool has_long_run = std::ranges::any_of(split(rest, '-'), [](std::string_view run) {
      return run.size() >= 20 && run.find_first_of("_./") == kNowhere;
    });
    return word.starts_with(prefix) && rest.size() >= 12 &&
           (has(Glyph::Digit, rest) || has(Glyph::Upper, rest) || has_long_run);
  };
  return std::ranges::any_of(kKeyPrefixes, starts_it) || looks_random(word);
}

std::string_view without_end(std::string_view text, std::string_view marks) {
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

/// Whether `value` is a secret by what stands `before` it: `NAME=`, `"name": "`, `--name ` or `Bearer `.
bool is_named_secret(std::string_view before, std::string_view value) {
  const std::string lead =
      ascii_lowercase(before.substr(before.size() - std::min<std::size_t>(before.size(), 64)));
  std::string_view name = without_end(lead, " \t\"'`*\\");
  if (name.size() == lead.size() && !name.ends_with('=') && !name.ends_with(':') && !name.ends_with("：") &&
      !name.ends_with("是"))
    return false;
  const bool is_odd = value.size() >= 8 && (has(Glyph::Digit, value) || value.size() >= 20);
  if (name.ends_with("bearer") || name.ends_with("authorization: basic"))
    return is_odd || name.ends_with("basic");

  const bool is_assigned =
      name.ends_with('=') || name.substr(name.find_last_of(" \t\n") + 1).starts_with("--");
  const bool is_told =
      name.ends_with(':') || name.ends_with("：") || name.ends_with(" is") || name.ends_with("是");
  const bool is_quoted = lead.ends_with('"') || lead.ends_with('\'');
  for (const std::string_view joint : {"：", " is", "=", ":", "是"}) {
    if (name.ends_with(joint)) name = without_end(name.substr(0, name.size() - joint.size()), " \t\"'`*\\");
  }
  const auto ends_name = [&](std::string_view each) { return name.ends_with(each); };
  if (value.size() < 4 || value.starts_with('$') || value == kMask || !(is_assigned || is_told)) return false;
  if (std::ranges::any_of(kPasswordNames, ends_name))
    return is_assigned || is_quoted || !std::ranges::all_of(without_end(value, "."), [](char each) {
             return glyph_of(each) == Glyph::Lower;
           });
  return std::ranges::any_of(kKeyNames, ends_name) && (is_odd || (is_assigned && value.size() >= 8));
}

/// Each of these three returns the length of the secret that starts `rest`, or 0.
std::size_t private_key_at(std::string_view rest) {
  if (!rest.starts_with("-----BEGIN ") || rest.substr(0, 50).find("PRIVATE KEY") == kNowhere) return 0;
  const std::size_t last_line = rest.find("-----END ");
  const std::size_t end = last_line == kNowhere ? kNowhere : rest.find("-----", last_line + 5);
  return end == kNowhere ? rest.size() : end + 5;
}

std::size_t named_secret_at(std::string_view before, std::string_view rest) {
  const bool is_quoted = before.ends_with('"') || before.ends_with('\'');
  const std::size_t closing = is_quoted ? rest.find(before.back()) : kNowhere;
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n\"'`&;,"));
  const std::string_view value = closing != kNowhere
                                     ? rest.substr(0, closing)
                                     : word.substr(0, std::min(word.find("，"), word.find("。")));
  if (is_named_secret(before, value)) return value.size();

  const std::string_view word_before = before.substr(before.find_last_of(" \t\r\n") + 1);
  const std::string_view flag = without_end(before.substr(0, before.size() - word_before.size()), " ");
  const bool is_login =
      (flag.ends_with(" -u") || flag.ends_with(" --user")) && flag.find("curl ") != kNowhere;
  if (is_login && word_before.ends_with(':') && !word.starts_with('$')) return word.size();

  const std::size_t scheme = word_before.rfind("://");
  const bool follows_user =
      before.ends_with(':') && scheme != kNowhere && word_before.find('/', scheme + 3) == kNowhere;
  const std::size_t host = rest.substr(0, rest.find_first_of(" \t\r\n/")).rfind('@');
  return follows_user && host != kNowhere ? host : 0;
}

std::size_t key_at(std::string_view rest) {
  const std::string_view whole =
      rest.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(rest, is_of_word) - rest.begin()));
  for (const std::string_view word : {without_end(whole, "."), whole.substr(0, whole.find_first_of("/."))}) {
    if (looks_like_key(word)) return std::min(rest.find_first_not_of('=', word.size()), rest.size());
  }
  return 0;
}

/// In JSON a line or a tab ends in a letter.
bool may_start_after(std::string_view before) {
  return before.empty() || !is_of_word(before.back()) || before.back() == '/' || before.back() == '.' ||
         before.ends_with("\\n") || before.ends_with("\\r") || before.ends_with("\\t");
}

}  // namespace

std::string redacted(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    std::size_t length = private_key_at(rest);
    const bool is_visible_ascii = rest.front() > ' ' && rest.front() <= '~' &&
                                  std::string_view("\"'`\\=:").find(rest.front()) == kNowhere;
    if (length == 0 && may_start_after(text.substr(0, at)) && is_visible_ascii)
      length = std::max(named_secret_at(text.substr(0, at), rest), key_at(rest));
    safe += length > 0 ? kMask : rest.substr(0, 1);
    at += std::max<std::size_t>(length, 1);
  }
  return safe;
}

}  // namespace wi
