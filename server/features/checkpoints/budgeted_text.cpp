#include "features/checkpoints/budgeted_text.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include "base/text/text.h"
#include "features/checkpoints/hand_off_format.h"
#include "features/checkpoints/markdown.h"

namespace wi::checkpoints {
namespace {

/// This many sentences of a key request rank as such, and this many lines of pasted text rank as a request.
constexpr std::size_t kKeySentences = 8;
constexpr std::size_t kPastedLinesKept = 3;

struct Sentence {
  const Passage* passage = nullptr;
  std::string_view text;  ///< It includes the white space that follows it.
  Importance importance = Importance::Background;
  std::size_t turn = 0;
  std::size_t rank = 0;  ///< It is kept if this many others are.
};

/// Returns the length of the first sentence of `line`. A long one is cut between words.
std::size_t sentence_length(std::string_view line, std::size_t max_bytes) {
  static const RE2 end(R"([^\d\s][.!?;]["')]* +|。|！|？|；)");
  const std::string_view start = first_bytes(line, max_bytes);
  re2::StringPiece found;
  std::size_t length = start.size();
  if (end.Match(start, 0, start.size(), RE2::UNANCHORED, &found, 1)) {
    length = static_cast<std::size_t>(found.end() - start.data());
  } else if (const std::size_t space = start.rfind(' ');
             start.size() < line.size() && space < start.size() && space > 0) {
    length = space + 1;
  }
  return length == 0 || trim(line.substr(length)).empty() ? line.size() : length;
}

/// True for a line of code or of a program's output, which has more signs and digits than prose has.
bool looks_pasted(std::string_view line) {
  const auto signs = static_cast<std::size_t>(std::ranges::count_if(trim(line), [](unsigned char each) {
    return std::isdigit(each) != 0 || (std::ispunct(each) != 0 && each != '`' && each != '*' && each != ',');
  }));
  return 5 * signs > trim(line).size() || line.starts_with("    at ");
}

/// Tells, line by line, what a person wrote from what they pasted, and which lines a rule introduces.
class LineJudge {
 public:
  /// Returns the importance of all of the line's sentences, or `Request` if each is to be judged by itself.
  Importance judge(std::string_view line) {
    constexpr std::size_t kLongestRuleList = 20;
    const std::string_view text = trim(line);
    const bool is_fence = text.starts_with("```") || text.starts_with("~~~");
    const bool is_listed = is_fence || is_in_fence_ || !is_after_gap_ || ParsedLine::parse(text).is_item();
    if (is_fence) is_in_fence_ = !is_in_fence_;
    is_after_gap_ = line.ends_with("\n\n");
    if (lines_under_rule_ > 0 && is_listed) {
      --lines_under_rule_;
      return Importance::Rule;
    }
    lines_under_rule_ = 0;
    // A quoted line is the agent's, and gives a short answer its meaning.
    const bool is_pasted = is_fence || is_in_fence_ || looks_pasted(line) || line.starts_with('>');
    pasted_lines_ = is_pasted ? pasted_lines_ + 1 : 0;
    if (pasted_lines_ > kPastedLinesKept) return Importance::Pasted;
    const bool is_lead_in =
        text.ends_with(':') || text.ends_with("：") || text.ends_with(":**") || text.starts_with('#');
    if (is_lead_in && !is_in_fence_ && states_a_rule(text)) lines_under_rule_ = kLongestRuleList;
    return Importance::Request;
  }

 private:
  bool is_in_fence_ = false;
  bool is_after_gap_ = false;
  std::size_t lines_under_rule_ = 0;
  std::size_t pasted_lines_ = 0;
};

void add_sentences(const Passage& passage, std::size_t max_bytes, std::vector<Sentence>& sentences) {
  const bool is_persons =
      passage.importance == Importance::KeyRequest || passage.importance == Importance::Request;
  LineJudge judge;
  std::map<Importance, std::size_t> counts;
  for (std::string_view rest = passage.text; !rest.empty();) {
    // Blank lines stay with the line before them.
    std::string_view line = rest.substr(0, rest.find_first_not_of('\n', rest.find('\n')));
    rest.remove_prefix(line.size());
    const Importance of_line = is_persons ? judge.judge(line) : passage.importance;
    const bool is_quoted = line.starts_with('>');
    while (!line.empty()) {
      const std::string_view text = line.substr(0, sentence_length(line, max_bytes));
      line.remove_prefix(text.size());
      Importance importance = of_line;
      if (is_persons && of_line == Importance::Request && !is_quoted && states_a_rule(text)) {
        importance = Importance::Rule;
      } else if (is_persons && of_line == Importance::Request &&
                 counts[Importance::KeyRequest] < kKeySentences) {
        importance = passage.importance;
      } else if (of_line == Importance::Task && counts[of_line] > 0) {
        importance = Importance::VitalFact;
      }
      sentences.push_back({&passage, text, importance, passage.turn + counts[importance]++});
    }
  }
}

/// Of two sentences that are otherwise equal, the later request's stays longer.
void rank(std::vector<Sentence>& sentences) {
  std::vector<std::size_t> order(sentences.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) {
    const Sentence& each = sentences[index];
    const auto position = static_cast<std::int64_t>(index);
    return std::tuple(each.importance, each.turn, each.passage->is_request ? -position : position);
  });
  for (std::size_t place = 0; place < order.size(); ++place) sentences[order[place]].rank = place;
}

struct KeptPassage {
  std::string text;
  bool is_whole = true;
  std::int64_t omitted_lines = 0;
};

KeptPassage keep_of(std::span<const Sentence> sentences, std::size_t kept_count) {
  KeptPassage kept;
  std::string gap;
  bool has_line_text = false;
  for (const Sentence& sentence : sentences) {
    const bool ends_line = sentence.text.ends_with('\n') || &sentence == &sentences.back();
    if (sentence.rank < kept_count) {
      kept.text.append(std::exchange(gap, "")).append(sentence.text);
      has_line_text = true;
    } else {
      kept.is_whole = false;
      gap = std::string(kGap) + (ends_line || gap.ends_with('\n') ? '\n' : ' ');
    }
    if (ends_line && !std::exchange(has_line_text, false)) ++kept.omitted_lines;
  }
  if (!kept.text.empty()) kept.text += gap;
  kept.text.erase(kept.text.find_last_not_of(" \n") + 1);
  return kept;
}

FittedText with_sentences(const std::vector<TextSection>& sections, std::span<const Sentence> sentences,
                          std::size_t kept_count) {
  FittedText fitted;
  Omissions& omissions = fitted.omissions;
  for (const TextSection& section : sections) {
    std::string body;
    bool has_lost_text = false;
    for (const Passage& passage : section.passages) {
      const auto end =
          std::ranges::find_if(sentences, [&](const Sentence& each) { return each.passage != &passage; });
      const KeptPassage kept = keep_of({sentences.begin(), end}, kept_count);
      sentences = {end, sentences.end()};
      if (!kept.text.empty()) body += passage.marker + kept.text + '\n';
      omissions.lines += kept.omitted_lines;
      if (kept.is_whole) continue;
      if (passage.is_request) ++(kept.text.empty() ? omissions.requests : omissions.shortened_requests);
      has_lost_text = !passage.is_request;
    }
    if (!body.empty()) fitted.text += "\n## " + section.heading + '\n' + body;
    if (has_lost_text) omissions.headings.push_back(section.heading);
  }
  return fitted;
}

}  // namespace

std::int64_t estimate_tokens(std::string_view text) {
  std::int64_t quarters = 0;
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    quarters += byte < 0x80 ? 1 : (byte >= 0xC0 ? 4 : 0);
  }
  return (quarters + 3) / 4;
}

FittedText fit_to_budget(const std::vector<TextSection>& sections, std::int64_t budget,
                         const std::function<std::string(const FittedText&)>& frame) {
  const auto max_bytes = static_cast<std::size_t>(std::clamp<std::int64_t>(budget / 2, 24, 320));
  std::vector<Sentence> sentences;
  for (const TextSection& section : sections) {
    for (const Passage& passage : section.passages) add_sentences(passage, max_bytes, sentences);
  }
  const auto framed = [&](std::size_t kept_count) {
    FittedText fitted = with_sentences(sections, sentences, kept_count);
    fitted.text = frame(fitted);
    return fitted;
  };
  const auto fits = [&](std::size_t kept_count) {
    return estimate_tokens(framed(kept_count).text) <= budget;
  };

  const std::vector<Sentence> with_vital_facts = sentences;
  for (Sentence& sentence : sentences) {
    if (sentence.importance == Importance::VitalFact) sentence.importance = Importance::Fact;
  }
  rank(sentences);
  if (fits(sentences.size())) return framed(sentences.size());
  const auto is_persons = [](const Sentence& each) { return each.importance <= Importance::Request; };
  auto fitting = static_cast<std::size_t>(std::ranges::count_if(sentences, is_persons));
  if (!fits(fitting)) {
    sentences = with_vital_facts;
    rank(sentences);
    fitting = 0;
  }
  for (std::size_t too_many = sentences.size(); too_many - fitting > 1;) {
    const std::size_t middle = std::midpoint(fitting, too_many);
    (fits(middle) ? fitting : too_many) = middle;
  }
  return framed(fitting);
}

bool states_a_rule(std::string_view sentence) {
  static const RE2 rule(
      R"((?i)\b(?:never|always|must\w*|do not|do ?n['’]?t|should ?n['’o]?t|should not|avoid|only|keep|stop|instead|without)"
      R"(|make sure|ensure|be careful|careful|remember|from now on|rules?|important|warning|forbidden|not allowed|no need|leave)"
      R"(|stick (?:to|with)|prefer|rather than|off.limits|under no|constraints?|not to|no more)\b|^[\s*-]*(?:no|not|use) )"
      R"(|不要|不能|不得|不准|不许|不用|不可|不需要|别|勿|禁止|严禁|必须|务必|一定|只能|只用|始终|永远|记住|注意|保持|避免|规则)");
  return RE2::PartialMatch(sentence, rule);
}

}  // namespace wi::checkpoints
