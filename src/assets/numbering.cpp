#include "assets/numbering.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "assets/path.hpp"
#include "core/text.hpp"

namespace actorfx::detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view name_separators = " _-./";
constexpr std::size_t most_numbers_in_name = 4;

bool is_decimal_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The length of a `%d` or `%03d` at the start of the text, or 0.
std::size_t number_field_length(std::string_view text) {
  const std::size_t end = text.find_first_not_of(decimal_digits, 1);
  return text.starts_with('%') && end != std::string_view::npos && text[end] == 'd' ? end + 1 : 0;
}

}  // namespace

std::string NumberedName::label() const {
  std::string_view left = before;
  std::string_view right = after;
  if ((left.ends_with('(') && right.starts_with(')')) ||
      (left.ends_with('[') && right.starts_with(']'))) {
    left.remove_suffix(1);
    right.remove_prefix(1);
  }
  left = left.substr(0, left.find_last_not_of(name_separators) + 1);
  if (left.empty()) {
    right.remove_prefix(std::min(right.find_first_not_of(name_separators), right.size()));
  }
  return std::string(left) + std::string(right);
}

std::string_view picture_stem(std::string_view name) {
  const std::string_view stem = without_extension(name);
  const std::string_view extension = name.substr(stem.size());
  return extension.find_first_of(decimal_digits) == std::string_view::npos ? stem : name;
}

std::vector<NumberedName> numbers_in_name(std::string_view stem) {
  std::vector<NumberedName> found;
  std::string_view rest = stem;
  while (found.size() < most_numbers_in_name) {
    const std::size_t end = rest.find_last_of(decimal_digits) + 1;
    if (end == 0) {
      break;
    }
    rest = rest.substr(0, rest.find_last_not_of(decimal_digits, end - 1) + 1);
    NumberedName name{rest, 0, stem.substr(end)};
    if (std::from_chars(stem.data() + rest.size(), stem.data() + end, name.number).ec ==
        std::errc{}) {
      found.push_back(name);
    }
  }
  return found;
}

std::vector<NumberedRun> numbered_runs(const std::vector<std::string>& names) {
  std::vector<std::vector<NumberedName>> unplaced;
  unplaced.reserve(names.size());
  for (const std::string& name : names) {
    unplaced.push_back(numbers_in_name(picture_stem(name)));
  }
  std::map<std::string, NumberedRun> runs;
  for (std::size_t place = 0; place < most_numbers_in_name; ++place) {
    std::map<std::string, std::vector<std::pair<std::uint64_t, std::size_t>>> candidates;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (place < unplaced[index].size()) {
        const NumberedName& name = unplaced[index][place];
        candidates[name.label()].emplace_back(name.number, index);
      }
    }
    for (auto& [label, members] : candidates) {
      if (members.size() < 2 || runs.contains(label)) {
        continue;
      }
      std::sort(members.begin(), members.end());
      NumberedRun& run = runs[label] = {label, {}, unplaced[members.front().second][place]};
      for (const auto& member : members) {
        run.members.push_back(member.second);
        unplaced[member.second].clear();
      }
    }
  }
  std::vector<NumberedRun> sorted;
  sorted.reserve(runs.size());
  for (auto& entry : runs) {
    sorted.push_back(std::move(entry.second));
  }
  return sorted;
}

void add_numbered_animations(Atlas& atlas) {
  const std::vector<std::string> frames = names_of(atlas.frames);
  const std::vector<std::string> names = names_of(atlas.animations);
  std::set<std::string> taken(names.begin(), names.end());
  for (NumberedRun& run : numbered_runs(frames)) {
    const std::string name = run.label.empty() ? "all" : run.label;
    if (taken.insert(name).second) {
      atlas.animations.push_back({name, std::move(run.members)});
    }
  }
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
  const std::string text = lower_case(name);
  const std::string lower_pattern = lower_case(pattern);
  // reached[i]: the pattern so far can stand for the first i letters.
  std::vector<bool> reached(text.size() + 1);
  reached[0] = true;
  for (std::string_view rest = lower_pattern; !rest.empty();) {
    const std::size_t field = number_field_length(rest);
    std::vector<bool> next(reached.size());
    next[0] = reached[0] && rest[0] == '*';
    for (std::size_t i = 1; i < next.size(); ++i) {
      if (rest[0] == '*') {
        next[i] = reached[i] || next[i - 1];
      } else if (field > 0) {
        next[i] = is_decimal_digit(text[i - 1]) && (reached[i - 1] || next[i - 1]);
      } else {
        next[i] = reached[i - 1] && text[i - 1] == rest[0];
      }
    }
    reached = std::move(next);
    rest.remove_prefix(std::max<std::size_t>(field, 1));
  }
  return reached.back();
}

bool is_pattern(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] == '*' || (text[0] == '%' && number_field_length(text) > 0)) {
      return true;
    }
  }
  return false;
}

}  // namespace actorfx::detail
