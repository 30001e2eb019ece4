#include "base/text/secret_rules.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>

#include "base/text/text.h"

namespace wi {
namespace {

/// Says what a captured value must look like besides. The weaker a rule's context, the stricter its test.
enum class ValueTest : std::uint8_t {
  None,
  Literal,     ///< It is no variable, placeholder, path or piece of code.
  NotAWord,    ///< It is a literal, and not a word that a sentence would go on with.
  NotLetters,  ///< It is a literal with a digit or a sign in it.
  KeyLike,     ///< It is a literal of eight characters or more, with a digit in it unless it is long.
  Random,
};

struct SecretRule {
  std::string_view kind;
  ValueTest test;
  /// The first group that matches is the secret. A name in angle brackets stands for one of `kFragments`.
  std::string_view pattern;
};

/// A fragment may use those that follow it.
constexpr auto kFragments = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"<password-name>",
     R"((?:pass(?:word|wd|phrase|code|wort)|pwd|(?:\b|_)(?:pass|pw|psk)|secret|(?:store|key)pass|sshpass)<suffix>)"},
    {"<key-name>",
     R"((?:(?:api|access|secret|private|signing|encryption|licen[cs]e|master|account|app|auth|client|deploy)"
     R"(|subscription|admin|session|key)[_. -]?key|(?-i:[A-Z0-9]_(?:KEY|PAT|SALT))|token|credentials?|_auth|auth_?code)<suffix>)"},
    {"<suffix>", R"((?:[_.-]?(?:key|base|token|hash|value|prod|production|dev|staging|test|\d))*)"},
    {"<name-end>", R"([ "'`*\]]*)"},
    {"<value>", R"((?:<quoted>|<bare>))"},
    {"<quoted>", R"re((?:"([^"\n]+)"|'([^'\n]+)'|`([^`\n]+)`|“([^”\n]+)”|「([^」\n]+)」))re"},
    {"<bare>", R"(([!#-&(-_a-~]+))"},
    // The rest of one command, which a backslash may carry over to the next line.
    {"<arguments>", R"((?:[^\n|;&]|\\ ?\n)*?[ \t])"},
});

constexpr auto kRules = std::to_array<SecretRule>({
    // These give themselves away by their form.
    {"private-key", ValueTest::None,
     R"(-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:[^-"]|-[^-"])*(?:-----END [A-Z0-9 ]*-----)?)"},
    {"key", ValueTest::KeyLike,
     R"(\b((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[a-z]-|xapp-|whsec_|gsk_|xai-|pplx-|nvapi-)"
     R"(|dckr_pat_|do[opr]_v1_|shp(?:at|ss|ca)_|lin_api_|sbp_|hv[sb]\.|GOCSPX-|ya29\.|pypi-Ag|AGE-SECRET-KEY-|tskey-)[\w+/=.-]{11,}[\w=]))"},
    {"key", ValueTest::None,
     R"(\b((?:sk|npm|hf|r8|ntn|key)[_-][A-Za-z0-9]{20,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|(?:AKID|LTAI)[A-Za-z0-9]{12,})"
     R"(|AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}|[0-9a-f]{32}\.[A-Za-z0-9]{16}\b))"},
    {"token", ValueTest::None, R"(\b(eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+)?|\d{8,10}:AA[\w-]{30,}))"},
    {"token", ValueTest::Random, R"((?:[\w+/.-]|sha\d+:|base64,){24,}=*)"},

    // These are parts of addresses and headers.
    {"password", ValueTest::Literal, R"(://[^\s/:@"']*:([^\s/"']+)@|\w:([^\s/:"']+)@(?:tcp|unix)\()"},
    {"token", ValueTest::KeyLike,
     R"((?:hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|/bot/v2/hook/|\.webhook\.office\.com/|telegram\.org/bot)([\w/@:-]+))"},
    {"token", ValueTest::KeyLike,
     R"((?i)[?&;](?:\w*token|\w*key|sig|sign|(?:x-(?:amz|goog)-)?signature|auth|code)=([\w%+/=.~-]+))"},
    {"token", ValueTest::Literal,
     R"((?i)authorization<name-end>[:=,][ "'`]*(?:bearer|basic|token|api-?key|key|bot|ssws|negotiate) +<bare>)"},
    {"token", ValueTest::KeyLike, R"((?i)(?:\bbearer +|authorization<name-end>[:=][ "'`]*)<bare>)"},
    {"token", ValueTest::Literal,
     R"((?i)(?:\bcookie<name-end>:|--cookie|\bcurl\b<arguments>-b) *["']?([\w.-]+=[^\n"']+))"},

    // These are assigned to a telling name, in a shell, a settings file, code or SQL.
    {"password", ValueTest::Literal, R"((?i)<password-name>=(?: ?<quoted>|<bare>))"},
    {"password", ValueTest::NotAWord, R"((?i)<password-name><name-end>(?::=|=>|[:=]|: \w+ =) *<quoted>)"},
    {"password", ValueTest::NotAWord, R"((?i)\( ?["'][\w.]*<password-name> ?["'], *<quoted> ?\))"},
    {"password", ValueTest::NotLetters, R"((?i)<password-name><name-end>[:=][ \t*]*<bare>)"},
    {"password", ValueTest::NotAWord,
     R"((?im)^[ \t\d→*-]*[\w.-]*<password-name>\** *[:=][ \t*]*([!#-&(-_a-~]*[^\s,;])[ \r]*$)"},
    {"key", ValueTest::KeyLike, R"((?i)<key-name><name-end>(?::=|=>|[:=]|\bis\b|: \w+ =)[ \t*]*<value>)"},
    {"key", ValueTest::Literal, R"((?:[A-Z0-9]_KEY|TOKEN|APIKEY|api_?key|_[tT]oken)=(?: ?<quoted>|<bare>))"},
    {"key", ValueTest::KeyLike,
     R"((?i)\b(?:key|auth|token|secret)<name-end>(?:[:= ]|\bis\b)[ "'`]*([A-Za-z0-9+/]{16,}=*))"},
    {"password", ValueTest::Literal, R"((?i)<(?:\w*:)?\w*(?:<password-name>|<key-name>)>([^<\n]+)</)"},
    {"password", ValueTest::Literal,
     R"((?i)\b(?:name|key)["']? ?[:=] *["']?[\w.:-]*(?:<password-name>|<key-name>)["',\s]+value["']? ?[:=] *<value>)"},
    {"password", ValueTest::Literal,
     R"((?i)\b(?:password(?: for \S+ =| ?\()?|identified(?: with \w+)? by) *(?:'([^'\n]+)'|"([^"\s,:]+) ?"))"},
    {"password", ValueTest::Literal,
     R"(\b(?:machine \S+\s+login \S+\s+password|requirepass|masterauth) +<value>)"},
    {"password", ValueTest::NotLetters, R"((?i)\bidentified by +<bare>)"},
    {"password", ValueTest::Literal,
     R"((?:[aA]uth ?=? ?\( ?["'][^"'\n]+["'], *|type= ?["']password ?["'] +value= ?)<quoted>)"},

    // These are arguments of commands.
    {"password", ValueTest::NotAWord, R"((?i)\s--?[\w-]*(?:<password-name>|<key-name>)(?:=| +)<value>)"},
    {"password", ValueTest::Literal,
     R"((?:\b(?:configure|config|secrets?|env) +(?:set|add|put)|\bsetx|\bsetenv|\bENV) +(?:--?\w+ +)*)"
     R"((?i:\S*(?:<password-name>|<key-name>)) +(?:(?:-b|--body) +)?<value>)"},
    {"password", ValueTest::Literal,
     R"(\b(?:(?:mysql|mariadb)[\w-]*|7z[az]?|unrar|rar)\b<arguments>-p(?: ?<quoted>|<bare>))"},
    {"password", ValueTest::Literal,
     R"(\b(?:sshpass(?: +-[ev])* +|(?:(?:docker|podman|nerdctl|skopeo|oras|registry|az|oc|cf) +login|mongo\w*|twine|cqlsh)\b<arguments>)-p *<value>)"},
    {"password", ValueTest::Literal,
     R"(\b(?:(?:redis|valkey)-cli\b<arguments>(?:-a|AUTH|auth)|(?:sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_\w+)\b<arguments>-P)"
     R"(|ldap\w+\b<arguments>-w|openssl\b<arguments>-k|htpasswd +-\w*b\w*(?: +-\w+)* +\S+ +\S+) +<value>)"},
    {"password", ValueTest::Literal,
     R"(\b(?:(?:curl|https?)\b<arguments>(?:-[uUa]|--user|--proxy-user|--auth)[ =]*["']?[^\s:"']*:)"
     R"(|smbclient\b<arguments>-U *["']?[^\s%]+%|pass(?:in|out|word)? +["']?pass:)<bare>)"},
    {"password", ValueTest::Literal,
     R"(\b(?:echo|printf)(?: -n)? +(?:["']?\w+:<bare>["' ]*\| *(?:sudo +)?chpasswd)"
     R"(|<value> *\| *(?:sudo +(?:-\w+ +)*-S|[^\n|]*(?:--password-stdin|--with-token|passwd --stdin))))"},

    {"password", ValueTest::Literal,
     R"((?:\bssh-keygen\b<arguments>-[NP]|\bConvertTo-SecureString(?: +-String)?|\bvault +login)"
     R"(|\bnet +user +\S+|\brabbitmqctl +(?:add_user|change_password) +\S+) +<value>|\bsqlplus +\w+/([^\s@]+))"},

    // These are told in a sentence.
    {"password", ValueTest::NotLetters,
     R"((?i)\b(?:login|credentials|creds)(?: is| are|:) +\S+ +/ +<value>)"},
    {"password", ValueTest::NotAWord,
     R"((?i)\b(?:(?:with|using|use|and)(?: the)? (?:password|passphrase):?|(?:password|passphrase|passcode|pwd|pw))"
     R"((?: (?:for|of|on) (?:the |my |our )?\S+)? (?:is|was)(?: now| still)?:?|(?:set|changed?|reset) [\w ]*password to) +<value>)"},
    {"password", ValueTest::NotLetters, R"((?i)\b(?:password|passwd|passphrase|secret is) +<value>)"},
    {"password", ValueTest::Literal,
     R"((?:密码|密碼|口令|密钥|秘钥|令牌|パスワード)(?:\*\*)? *(?:[都就也]?是|[设改修更置]*[为為成]|は|[:：=])[:： *]*<value>)"},
    {"password", ValueTest::NotLetters, R"((?:密码|密碼|口令|密钥|秘钥) *<value>)"},
    {"key", ValueTest::KeyLike, R"((?i)(?:key|token) *(?:是|为|：)[:： ]*<value>)"},
});

const std::deque<RE2>& compiled_rules() {
  static const std::deque<RE2> compiled = [] {
    std::deque<RE2> patterns;
    for (const SecretRule& rule : kRules) {
      std::string pattern(rule.pattern);
      for (const auto& [name, fragment] : kFragments) {
        for (std::size_t at = pattern.find(name); at != std::string::npos; at = pattern.find(name, at))
          pattern.replace(at, name.size(), fragment);
      }
      patterns.emplace_back(pattern);
    }
    return patterns;
  }();
  return compiled;
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

/// Cuts a value that has no quotes where the next field starts, and before the punctuation that follows it.
std::string_view up_to_its_end(std::string_view value) {
  static const RE2 end(R"(&&|[&;,][\w.]+=|;[A-Z][a-z]+$|</|[;,.:)\]}>*\\|]*$)");
  re2::StringPiece found;
  end.Match(value, 0, value.size(), RE2::UNANCHORED, &found, 1);
  return value.substr(0, static_cast<std::size_t>(found.data() - value.data()));
}

bool is_literal(std::string_view value, bool is_quoted) {
  static const RE2 reference(
      R"(^(?:\$\{?[A-Za-z_]\w*\}?$|\$\d$|\$[({]|\$env:|#?\{|<|%[\w(]+[%)]|%s$|\[REDACTED|[*xX.•…-]+$|--?[a-z]|[=>?])"
      R"(|[~.]*(?:/[a-z_.][\w.-]*)+/?$|/Users/|[A-Z]:\\|(?:https?|file)://)"
      R"(|(?i:true|false|null|nil|none|undefined|yes|no|on|off|str|string|text|bool|boolean|int|number|any|await|new)"
      R"(|(?:your|my)?[_-]?(?:api)?[_-]?(?:key|token|pass|password|secret|value)(?:[_-]here)?|your[_-].*|.*\.\.\.)$))");
  static const RE2 code(
      R"(^(?:[\[(!&]|[A-Za-z_][\w.:?]*[(\[<]|[A-Za-z_]+(?:(?:\??\.|::|->)[A-Za-z_][A-Za-z_]+)+[!?]?$)"
      R"(|(?:[a-z]+_)+(?:password|secret|token|key)$|[a-z][A-Za-z]*(?:Password|Secret|Token|Key)$))");
  return value.size() >= 3 && !RE2::PartialMatch(value, reference) &&
         (is_quoted || !RE2::PartialMatch(value, code));
}

/// True for the words that sentences and labels about a password go on with, as in "the password is wrong".
bool is_ordinary_word(std::string_view value) {
  static const RE2 word(
      R"((?i)[a-z-]*(?:ed|ing|[ts]ions?|ly|ments?|[ai]ble|ive|less|ity|al)|[a-z]{1,3}|[a-z]+ [a-z]+ .*|.* password.*)"
      R"(|wrong|right|(?:in)?(?:correct|valid)|empty|blank|weak|strong|short|long|(?:in)?secure|(?:un)?safe|auth|login|logins)"
      R"(|reset|resets|hash|hashes|field|fields|input|form|forms|policy|rules|check|checks|change|manager|prompt|strength)"
      R"(|recovery|storage|support|flow|length|from|that|this|with|when|then|never|always|also|still|just|only|sent|kept)"
      R"(|read|shown|hidden|given|known|unknown|present|plain|plaintext|same|different|what|there|here|above|below|fine)"
      R"(|unset|gone|lost|part|like|instead|option|flag|parameter|argument|email|username|user|name|type|file|will|must)");
  return RE2::FullMatch(value, word);
}

/// True for a name such as "resolveSigV4Config", which is nearly all words.
bool is_camel_case(std::string_view text) {
  static const RE2 word("^[a-z]{3,}|[A-Z][a-z]{2,}");
  std::size_t in_words = 0;
  for_each_capture(word, text, [&](std::string_view each) { in_words += each.size(); });
  return 4 * in_words >= 3 * text.size() &&
         text.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string_view::npos;
}

/// Random base64 switches between capitals, small letters and digits at six positions in ten. Identifiers do
/// so at fewer than three in ten.
bool looks_random(std::string_view word) {
  const auto class_of = [](char each) {
    return each >= 'a' && each <= 'z'
               ? 1
               : (each >= 'A' && each <= 'Z' ? 2 : (each >= '0' && each <= '9' ? 4 : 0));
  };
  int classes = 0;
  std::size_t changes = 0;
  for (std::size_t index = 1; index < word.size(); ++index) {
    const int before = class_of(word[index - 1]);
    const int current = class_of(word[index]);
    classes |= current;
    if (before != current && before != 0 && current != 0) ++changes;
  }
  return word.size() >= 24 && classes == 7 && 5 * changes >= 2 * word.size() && !is_camel_case(word);
}

/// `run` may be a path or an address, of which only a part is random. Checksums, encoded files and the ids
/// that models' providers give are random too, but no secret.
std::vector<std::string_view> random_parts_of(std::string_view run) {
  constexpr std::size_t kLongestKeyBytes = 400;
  static const RE2 harmless(
      R"(^sha\d+[:-]|base64,|(?:^|[/.])(?:(?:srv)?toolu|call|msg|req|resp|file|chatcmpl|fc|rs)[_-])");
  static const RE2 path(R"(^(?:[a-z_-]{2,}|Users)?/(?:[a-z_-]{2,}|Users)/|^[a-z_-]{2,}/|\.)");
  if (RE2::PartialMatch(run, harmless)) return {};
  if (!RE2::PartialMatch(run, path))
    return run.size() <= kLongestKeyBytes && looks_random(run) ? std::vector{run}
                                                               : std::vector<std::string_view>{};
  std::vector<std::string_view> parts;
  for (const std::string_view folder : split(run, '/')) {
    for (const std::string_view part : split(folder, '.')) {
      if (looks_random(part)) parts.push_back(part);
    }
  }
  return parts;
}

bool passes(ValueTest test, std::string_view value, bool is_quoted) {
  static const RE2 letters_or_figure(R"([A-Za-z_ /-]+|\d{1,3}(?:\.\d+)*[a-z%]*|\d+(?:-\w+)+)");
  if (!is_literal(value, is_quoted)) return false;
  if (test == ValueTest::NotAWord) return !is_ordinary_word(value);
  if (test == ValueTest::NotLetters) return !RE2::FullMatch(value, letters_or_figure);
  if (test != ValueTest::KeyLike) return true;
  const bool is_long_run =
      value.size() >= 20 && value.find_first_of("_-./") == std::string_view::npos && !is_camel_case(value);
  return value.size() >= 8 && value.find(' ') == std::string_view::npos && (has_digit(value) || is_long_run);
}

}  // namespace

std::vector<Secret> secrets_by_rules(std::string_view text) {
  std::vector<Secret> found;
  for (std::size_t index = 0; index < kRules.size(); ++index) {
    const SecretRule& rule = kRules[index];
    const auto start_of = [&](std::string_view value) {
      return static_cast<std::size_t>(value.data() - text.data());
    };
    const auto add = [&](std::string_view value) {
      found.push_back({start_of(value), value.size(), rule.kind});
    };
    for_each_capture(compiled_rules()[index], text, [&](std::string_view value) {
      if (rule.test == ValueTest::None) return add(trim(value));
      if (rule.test == ValueTest::Random) {
        std::ranges::for_each(random_parts_of(value), add);
        return;
      }
      const std::string_view before = text.substr(0, start_of(value));
      const std::string_view after = trim(text.substr(before.size() + value.size(), 2));
      const bool is_quoted = !before.empty() && (before.back() == '"' || before.back() == '\'') &&
                             after.starts_with(before.back());
      value = is_quoted ? trim(value) : up_to_its_end(trim(value));
      if (passes(rule.test, value, is_quoted)) add(value);
    });
  }
  return found;
}

void for_each_capture(const RE2& pattern, std::string_view text,
                      const std::function<void(std::string_view)>& take) {
  if (!pattern.ok()) return;
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(pattern.NumberOfCapturingGroups()) + 1);
  for (std::size_t at = 0;
       at < text.size() && pattern.Match(text, at, text.size(), RE2::UNANCHORED, groups.data(),
                                         static_cast<int>(groups.size()));) {
    const auto value = std::find_if(groups.begin() + (groups.size() > 1 ? 1 : 0), groups.end(),
                                    [](const re2::StringPiece& group) { return !group.empty(); });
    if (value != groups.end()) take({value->data(), value->size()});
    at = std::max(at + 1, static_cast<std::size_t>(groups[0].data() - text.data()) + groups[0].size());
  }
}

bool is_common_word(std::string_view value) {
  static const RE2 word(
      "(?i)test|testing|admin|root|user|guest|demo|example|sample|default|local|localhost|postgres|mysql|"
      "redis|"
      "mongo|docker|ubuntu|debug|development|production|dummy|fake|mock|hello|none|required|optional");
  return RE2::FullMatch(value, word);
}

}  // namespace wi
