#include "base/text/redaction.h"

#include <algorithm>
#include <array>

#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::string_view kMask = "[REDACTED]";
constexpr std::size_t kNotFound = std::string_view::npos;

constexpr auto kKeyPrefixes = std::to_array<std::string_view>(
    {"sk-",    "sk_", "rk_",   "ghp_", "gho_", "ghu_",   "ghs_", "ghr_", "github_pat_",
     "glpat-", "xox", "xapp-", "AKIA", "ASIA", "AKID",   "LTAI", "AIza", "ya29.",
     "npm_",   "hf_", "pypi-", "eyJ",  "SG.",  "whsec_", "gsk_", "xai-"});
constexpr auto kPasswordNames = std::to_array<std::string_view>(
    {"password", "passwd", "passphrase", "_pass", "_pwd", "secret", "密码", "口令"});
constexpr auto kKeyNames = std::to_array<std::string_view>(
    {"key", "token", "credential", "credentials", "auth", "authorization", "cookie", "密钥", "令牌"});

enum class CharClass : std::uint8_t { Upper, Lower, Digit, Other };

CharClass class_of(char each) {
  if (each >= 'A' && each <= 'Z') return CharClass::Upper;
  if (each >= 'a' && each <= 'z') return CharClass::Lower;
  return each >= '0' && each <= '9' ? CharClass::Digit : CharClass::Other;
}

bool has(CharClass char_class, std::string_view text) {
  return std::ranges::find(text, char_class, class_of) != text.end();
}

bool is_word_char(char each) {
  return class_of(each) != CharClass::Other || std::string_view("_-+/.").find(each) != kNotFound;
}

/// Random base64 switches between capitals, small letters and digits at six positions in ten. Identifiers do
/// so at fewer than three in ten.
bool looks_random(std::string_view word) {
  constexpr std::size_t kGitHashDigits = 40;
  if (word.find_first_not_of("0123456789abcdefABCDEF") == kNotFound)
    return word.size() >= 32 && word.size() != kGitHashDigits;
  const std::string_view first_part = word.substr(0, word.find('/'));
  const bool starts_as_path =
      first_part.size() != 1 && !has(CharClass::Upper, first_part) && !has(CharClass::Digit, first_part);
  if (starts_as_path || word.find('.') != kNotFound) return false;
  std::size_t changes = 0;
  for (std::size_t index = 1; index < word.size(); ++index) {
    const CharClass before = class_of(word[index - 1]);
    const CharClass char_class = class_of(word[index]);
    if (before != char_class && before != CharClass::Other && char_class != CharClass::Other) ++changes;
  }
  const bool is_mixed =
      has(CharClass::Digit, word) && has(CharClass::Upper, word) && has(CharClass::Lower, word);
  return word.size() >= 24 && is_mixed && 5 * changes >= 2 * word.size();
}

bool looks_like_key(std::string_view word) {
  const auto has_key_prefix = [&](std::string_view prefix) {
    const std::string_view rest = word.substr(std::min(prefix.size(), word.size()));
    const bool has_long_run = std::ranges::any_of(split(rest, '-'), [](std::string_view run) {
      return run.size() >= 20 && run.find_first_of("_./") == kNotFound;
    });
    return word.starts_with(prefix) && rest.size() >= 12 &&
           (has(CharClass::Digit, rest) || has(CharClass::Upper, rest) || has_long_run);
  };
  return std::ranges::any_of(kKeyPrefixes, has_key_prefix) || looks_random(word);
}

std::string_view trim_end(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// True if the text `before` a value marks it as a secret, as in `NAME=`, `"name": "`, `--name ` or `Bearer
/// `.
bool is_named_secret(std::string_view before, std::string_view value) {
  const std::string context =
      ascii_lowercase(before.substr(before.size() - std::min<std::size_t>(before.size(), 64)));
  std::string_view name = trim_end(context, " \t\"'`*\\");
  if (name.size() == context.size() && !name.ends_with('=') && !name.ends_with(':') &&
      !name.ends_with("：") && !name.ends_with("是"))
    return false;
  const bool is_key_like = value.size() >= 8 && (has(CharClass::Digit, value) || value.size() >= 20);
  if (name.ends_with("bearer") || name.ends_with("authorization: basic"))
    return is_key_like || name.ends_with("basic");

  const bool is_assigned =
      name.ends_with('=') || name.substr(name.find_last_of(" \t\n") + 1).starts_with("--");
  const bool is_stated =
      name.ends_with(':') || name.ends_with("：") || name.ends_with(" is") || name.ends_with("是");
  const bool is_quoted = context.ends_with('"') || context.ends_with('\'');
  for (const std::string_view separator : {"：", " is", "=", ":", "是"}) {
    if (name.ends_with(separator))
      name = trim_end(name.substr(0, name.size() - separator.size()), " \t\"'`*\\");
  }
  const auto ends_name = [&](std::string_view each) { return name.ends_with(each); };
  if (value.size() < 4 || value.starts_with('$') || value == kMask || !(is_assigned || is_stated))
    return false;
  if (std::ranges::any_of(kPasswordNames, ends_name))
    return is_assigned || is_quoted || !std::ranges::all_of(trim_end(value, "."), [](char each) {
             return class_of(each) == CharClass::Lower;
           });
  return std::ranges::any_of(kKeyNames, ends_name) && (is_key_like || (is_assigned && value.size() >= 8));
}

/// Returns the length of the PEM private key that starts `rest`, or 0.
std::size_t private_key_at(std::string_view rest) {
  if (!rest.starts_with("-----BEGIN ") || rest.substr(0, 50).find("PRIVATE KEY") == kNotFound) return 0;
  const std::size_t last_line = rest.find("-----END ");
  const std::size_t end = last_line == kNotFound ? kNotFound : rest.find("-----", last_line + 5);
  return end == kNotFound ? rest.size() : end + 5;
}

/// Returns the length of the value that starts `rest` if the text `before` it marks it as a secret, or 0.
std::size_t named_secret_at(std::string_view before, std::string_view rest) {
  const bool is_quoted = before.ends_with('"') || before.ends_with('\'');
  const std::size_t closing = is_quoted ? rest.find(before.back()) : kNotFound;
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n\"'`&;,"));
  const std::string_view value = closing != kNotFound
                                     ? rest.substr(0, closing)
                                     : word.substr(0, std::min(word.find("，"), word.find("。")));
  if (is_named_secret(before, value)) return value.size();

  const std::string_view word_before = before.substr(before.find_last_of(" \t\r\n") + 1);
  const std::string_view flag = trim_end(before.substr(0, before.size() - word_before.size()), " ");
  const bool is_login =
      (flag.ends_with(" -u") || flag.ends_with(" --user")) && flag.find("curl ") != kNotFound;
  if (is_login && word_before.ends_with(':') && !word.starts_with('$')) return word.size();

  const std::size_t scheme = word_before.rfind("://");
  const bool follows_user =
      before.ends_with(':') && scheme != kNotFound && word_before.find('/', scheme + 3) == kNotFound;
  const std::size_t host = rest.substr(0, rest.find_first_of(" \t\r\n/")).rfind('@');
  return follows_user && host != kNotFound ? host : 0;
}

/// Returns the length of the word that starts `rest` if it looks like a key by itself, or 0.
std::size_t key_at(std::string_view rest) {
  const std::string_view whole =
      rest.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_char) - rest.begin()));
  for (const std::string_view word : {trim_end(whole, "."), whole.substr(0, whole.find_first_of("/."))}) {
    if (looks_like_key(word)) return std::min(rest.find_first_not_of('=', word.size()), rest.size());
  }
  return 0;
}

/// True if a word can start after `before`. In JSON text, an escaped line end or tab ends in a letter.
bool may_start_after(std::string_view before) {
  return before.empty() || !is_word_char(before.back()) || before.back() == '/' || before.back() == '.' ||
         before.ends_with("\\n") || before.ends_with("\\r") || before.ends_with("\\t");
}

}  // namespace

std::string redacted(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    std::size_t length = private_key_at(rest);
    const bool is_visible_ascii = rest.front() > ' ' && rest.front() <= '~' &&
                                  std::string_view("\"'`\\=:").find(rest.front()) == kNotFound;
    if (length == 0 && may_start_after(text.substr(0, at)) && is_visible_ascii)
      length = std::max(named_secret_at(text.substr(0, at), rest), key_at(rest));
    safe += length > 0 ? kMask : rest.substr(0, 1);
    at += std::max<std::size_t>(length, 1);
  }
  return safe;
}

}  // namespace wi
