// Runs commands from standard input on one actor of a World, for player.test.mjs to compare with
// the exported component. After each it prints the actor's values, a bar, and its ends and markers.

#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "actorfx/core/world.hpp"
#include "actorfx/material/parse.hpp"

namespace {

actorfx::Value read_numbers(std::istream& words) {
  actorfx::Value value;
  value.count = 0;
  while (value.count < 4 && words >> value.numbers[value.count]) {
    ++value.count;
  }
  return value;
}

actorfx::Status run_play(actorfx::World& world, actorfx::Actor actor, std::istream& words) {
  std::string clip;
  std::string parameter;
  actorfx::PlayOptions options;
  words >> clip >> options.delay >> options.speed >> options.reverse;
  if (words >> parameter) {
    options.set.push_back({parameter, read_numbers(words)});
  }
  return world.play(actor, clip, options);
}

actorfx::Status run(actorfx::World& world, actorfx::Actor actor, const std::string& verb,
                    std::istream& words) {
  std::string name;
  double number = 0;
  if (verb == "play") {
    return run_play(world, actor, words);
  }
  if (verb == "stop") {
    actorfx::StopOptions options;
    words >> options.fade;
    return words >> name ? world.stop(actor, name, options) : world.stop(actor, options);
  }
  if (verb == "reset") {
    return world.reset(actor);
  }
  if (verb == "flashLimit") {
    actorfx::FlashLimit limit;
    const bool is_given = static_cast<bool>(words >> limit.strength >> limit.rate);
    return world.set_flash_limit(is_given ? std::optional(limit) : std::nullopt);
  }
  if (verb == "set") {
    words >> name;
    return world.set(actor, name, read_numbers(words));
  }
  if (verb == "seek") {
    words >> name >> number;
    return world.seek(actor, name, number);
  }
  words >> number;
  if (verb == "paused") {
    return world.set_paused(actor, number != 0);
  }
  if (verb == "timeScale") {
    return world.set_time_scale(actor, number);
  }
  return verb == "hitStop" ? world.hit_stop(actor, number) : world.advance(number);
}

}  // namespace

int main(int argc, char** argv) {
  std::ostringstream text;
  text << std::ifstream(argv[argc - 1]).rdbuf();
  const auto material = actorfx::parse_material(text.str());
  if (!material) {
    std::cerr << material.error().message() << '\n';
    return 1;
  }
  actorfx::World world;
  const actorfx::Actor actor = world.spawn(*material);
  std::vector<float> values(world.values(actor, {}));
  std::cout << std::setprecision(9);
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string verb;
    words >> verb;
    std::cout << (run(world, actor, verb, words) ? "done|" : "refused|");
    world.values(actor, values);
    for (const float value : values) {
      std::cout << value << ' ';
    }
    std::cout << '|';
    for (const actorfx::Event& event : world.events()) {
      if (verb == "advance" && event.kind == actorfx::EventKind::ended) {
        std::cout << event.clip << ' ';
      } else if (verb == "advance" && event.kind == actorfx::EventKind::marker) {
        std::cout << event.clip << ':' << event.marker << ' ';
      }
    }
    std::cout << '\n';
  }
  return 0;
}
