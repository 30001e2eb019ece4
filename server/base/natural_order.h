#pragma once

#include <string_view>

namespace wi {

/// The order that people expect of names: case and accents are ignored, and numbers compare by value ("a2" <
/// "A10"). Names that are alike in that way are ordered by their bytes, so the order is total.
bool natural_less(std::string_view left, std::string_view right);

}  // namespace wi
