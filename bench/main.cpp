#include <CLI/CLI.hpp>
#include <iostream>

#include "benchmarks.hpp"

namespace actorfx::bench {
namespace {

struct Command {
  const char* name;
  const char* help;
  Figures (*run)(const Options&);
  Options options;
};

void print_figures(const Figures& figures, bool json) {
  const char* separator = "{";
  std::cout.precision(7);
  for (const auto& [name, number] : figures) {
    if (json) {
      std::cout << std::exchange(separator, ", ") << '"' << name << "\": " << number;
    } else {
      std::cout << name << ' ' << number << '\n';
    }
  }
  std::cout << (json ? "}\n" : "");
}

int run(int argc, char** argv) {
  std::vector<Command> commands = {
      {"game",
       "A game's crowd: four pages, sorted by y, fifteen presets, 1% playing",
       run_game,
       {}},
      {"crowd", "Sprites that flash and dissolve, beside a plain shader and SFML", run_crowd, {}},
      {"advance",
       "World::advance beside a plain loop, and its memory",
       run_advance,
       {.actors = 1000000, .frames = 101}},
      {"idle",
       "An idle actor's memory, saving and reading, with fifteen presets beside two",
       run_idle,
       {.actors = (1 << 17) + 1, .frames = 15}},
      {"effects",
       "Each effect's frame time over that of none",
       run_effects,
       {.actors = 2000, .frames = 15}},
      {"parts",
       "Actors of six parts, 10% outlined and burning, beside SFML",
       run_parts,
       {.actors = 1000}},
      {"pieces", "Actors with 200 pieces each, beside plain sprites", run_pieces, {.actors = 1000}},
      {"cubes", "Cubes beside a draw for each", run_cubes, {.actors = 5000, .frames = 101}},
      {"skinned",
       "Skinned actors beside a draw for each",
       run_skinned,
       {.actors = 2000, .frames = 101}},
      {"bake",
       "Characters with three clips of 12 frames, beside a render for each clip",
       run_bake,
       {.actors = 50, .size = 128, .frames = 3}}};
  CLI::App app("Measures actorfx beside its peers. With no command, runs them all.");
  std::string plot;
  bool json = false;
  app.add_option("--plot", plot, "Also write the whole suite's results as an SVG");
  for (Command& command : commands) {
    CLI::App* parser = app.add_subcommand(command.name, command.help);
    parser->add_option("--actors", command.options.actors)->check(CLI::Range(1, 1000000));
    parser->add_option("--size", command.options.size, "Pixels a side")->check(CLI::Range(2, 512));
    parser->add_option("--frames", command.options.frames, "How many are timed")
        ->check(CLI::Range(1, 10000));
    parser->add_flag("--json", json, "Print one JSON object");
    parser->callback([&] { print_figures(command.run(command.options), json); });
  }
  CLI11_PARSE(app, argc, argv);
  if (app.get_subcommands().empty()) {
    run_suite(plot);
  }
  return 0;
}

}  // namespace
}  // namespace actorfx::bench

int main(int argc, char** argv) {
  try {
    return actorfx::bench::run(argc, argv);
  } catch (const std::exception& failure) {
    std::cerr << "actorfx-bench: " << failure.what() << '\n';
    return 1;
  }
}
