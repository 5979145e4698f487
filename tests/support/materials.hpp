#pragma once

#include <gtest/gtest.h>

#include <map>
#include <stdexcept>
#include <string>

#include "actorfx/core/world.hpp"
#include "actorfx/material/parse.hpp"

namespace actorfx::test {

/// The presets of the first release, in one material.
inline constexpr const char* fifteen_presets =
    R"(use = ["burn", "crit", "die", "digitize", "freeze",
  "heal", "hit", "invincible", "petrify", "pickup", "poison", "select", "shield", "spawn",
  "teleport"])";

/// Files that a material under test may name.
struct Files {
  std::map<std::string, Image> images;
  std::map<std::string, std::string> texts;

  [[nodiscard]] FileReader reader() const {
    const auto from = [](const auto& files) {
      return [&files](const std::string& path) -> Result<std::decay_t<decltype(files.at(path))>> {
        if (!files.contains(path)) {
          return Error{path, 0, "there is no such file", "Check the path"};
        }
        return files.at(path);
      };
    };
    return {from(texts), from(images)};
  }
};

/// These end the test with the error's message.
inline void must(const Status& status) {
  if (!status) {
    throw std::runtime_error(status.error().message());
  }
}
template <class T>
T must(Result<T> result) {
  must(result ? Status() : result.error());
  return *std::move(result);
}

inline Material material_of(std::string_view text, const Files& files = {}) {
  return must(parse_material(text, "test.fx.toml", files.reader()));
}

/// The message of a Status or Result that should have failed.
template <class Outcome>
std::string failure_of(const Outcome& outcome) {
  return outcome ? "it succeeded" : outcome.error().message();
}

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
  return testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

/// The first number of a parameter, as it shows now.
inline float shown(const World& world, Actor actor, Name parameter) {
  return must(world.get(actor, parameter))[0];
}

}  // namespace actorfx::test
