#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "arguments.hpp"
#include "assets/path.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

// The kinds of option that commands share. Only main.cpp includes this, as CLI11 is slow to
// compile.

namespace actorfx::cli {

/// What `parse` makes of an option's text. `expected` completes "... is not ".
template <class Parse>
auto parsed(const std::string& option, const std::string& text, Parse parse,
            const std::string& expected) {
  auto value = parse(text);
  if (!value) {
    throw CLI::ValidationError(option, detail::quote(text) + " is not " + expected + ".");
  }
  return *value;
}

template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Target& target, Parse parse,
                        const std::string& expected, const std::string& help) {
  return command.add_option_function<std::string>(
      name, [=, &target](const std::string& text) { target = parsed(name, text, parse, expected); },
      help);
}

template <class Number, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, Number min,
                        Number max, const std::string& help) {
  const auto parse = [min, max](std::string_view text) {
    const std::optional<double> number = parse_number(text);
    const bool fits =
        number && *number >= min && *number <= max && static_cast<Number>(*number) == *number;
    return fits ? std::optional(static_cast<Number>(*number)) : std::nullopt;
  };
  std::ostringstream expected;
  expected << (std::is_integral_v<Number> ? "a whole" : "a") << " number from " << min << " to "
           << max;
  return add_parsed(command, name, target, parse, expected.str(), help)->type_name("N");
}

/// `choices` are in the order of the enumeration.
template <class Enum, class Target>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target,
                        const std::vector<std::string>& choices, const std::string& help) {
  const auto parse = [choices](std::string_view text) {
    const auto found = std::find(choices.begin(), choices.end(), text);
    return found == choices.end() ? std::nullopt
                                  : std::optional(static_cast<Enum>(found - choices.begin()));
  };
  return add_parsed(command, name, target, parse, "one of " + detail::join(choices, ", "), help)
      ->type_name(detail::join(choices, "|"));
}

template <class Target>
CLI::Option* add_seed(CLI::App& command, Target& target, const std::string& help) {
  return add_number<std::uint32_t>(command, "--seed", target, 0, UINT32_MAX, help);
}

inline void add_output(CLI::App& command, std::string& target,
                       const std::vector<std::string>& extensions, const std::string& help) {
  const auto parse = [extensions](const std::string& path) {
    return std::count(extensions.begin(), extensions.end(), detail::lower_extension(path)) > 0
               ? std::optional(path)
               : std::nullopt;
  };
  add_parsed(command, "-o,--output", target, parse,
             "a name that ends in " + detail::join(extensions, " or "), help)
      ->type_name("FILE")
      ->required();
}

inline void add_output_folder(CLI::App& command, std::string& target) {
  const auto parse = [](const std::string& path) {
    return path.empty() ? std::nullopt : std::optional(path);
  };
  add_parsed(command, "-o,--output", target, parse, "a folder", "The folder to write into")
      ->type_name("DIR")
      ->required();
}

inline void add_grid_options(CLI::App& command, detail::RenderRequest& request) {
  add_parsed(command, "--grid", request.grid, parse_size, "a size such as 24x24",
             "Cut a strip into frames of this size")
      ->type_name("WxH");
  add_number(command, "--grid-margin", request.grid_margin, 0, detail::max_image_side,
             "Pixels before the grid's first row and column (0)");
  add_number(command, "--grid-spacing", request.grid_spacing, 0, detail::max_image_side,
             "Pixels between the grid's cells (0)");
}

inline void add_hide_option(CLI::App& command, detail::RenderRequest& request) {
  command.add_option("--hide", request.hide, "Leave out a model's parts: Shield,'*Sword*'")
      ->type_name("PART,...")
      ->allow_extra_args(false)
      ->delimiter(',');
}

}  // namespace actorfx::cli
