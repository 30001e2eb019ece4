#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// Fits a text of several sections into a number of tokens, by leaving out its least important sentences.
namespace wi::checkpoints {

/// Estimates on the high side: one token for four ASCII characters, or for one other character.
std::int64_t estimate_tokens(std::string_view text);

/// Says how soon a sentence is left out. The last of these goes first.
enum class Importance : std::uint8_t {
  Task,
  Rule,        ///< A person forbids or demands something in it.
  KeyRequest,  ///< It opens the first or the latest request, or a person's notes.
  /// It is one of the few facts that nobody could carry on without, and is ranked so only if the person's
  /// words cannot all fit anyway.
  VitalFact,
  Request,
  Fact,
  Pasted,  ///< It is part of the code or the output that a person pasted.
  Background,
};

/// One request, step or quotation. Any of its sentences may be left out.
struct Passage {
  std::string marker;  ///< It starts the passage, as "- " does.
  std::string text;
  /// For a person's words, `Request` and `KeyRequest` are refined for each sentence.
  Importance importance = Importance::Background;
  /// Among sentences of one importance, a lower turn stays longer. Each sentence adds one to it.
  std::size_t turn = 0;
  bool is_request = false;
};

struct TextSection {
  std::string heading;
  std::vector<Passage> passages;
};

struct Omissions {
  std::int64_t requests = 0;
  std::int64_t shortened_requests = 0;
  std::int64_t lines = 0;             ///< It counts the lines of which nothing is left, in requests too.
  std::vector<std::string> headings;  ///< These other sections have lost something.
};

struct FittedText {
  std::string text;
  Omissions omissions;
};

/// `frame` puts around the sections whatever else the text needs, and what it returns must fit `budget`.
FittedText fit_to_budget(const std::vector<TextSection>& sections, std::int64_t budget,
                         const std::function<std::string(const FittedText&)>& frame);

/// True if a sentence forbids or demands something, in English or Chinese.
bool states_a_rule(std::string_view sentence);

}  // namespace wi::checkpoints
