#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>

#include "actorfx/material/parse.hpp"
#include "benchmarks.hpp"
#include "core/world/value_reader.hpp"
#include "crowd.hpp"

namespace actorfx::bench {
namespace {

/// Without the pages of files, such as the program's own code.
double resident_bytes() {
  malloc_trim(0);
  double pages = 0;
  double of_files = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages >> of_files;
  return (pages - of_files) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// The least that a game could do: a start time and a value for each actor, and no events.
struct PlainLoop {
  explicit PlainLoop(int actors) : values(actors) {
    starts.reserve(actors);
    for (int i = 0; i < actors; ++i) {
      starts.push_back(-CrowdScript::head_start(i, dissolve_seconds));
    }
  }

  void advance() {
    now += frame_seconds;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (now - starts[i] >= dissolve_seconds) {
        starts[i] += dissolve_seconds;
      }
      values[i] = static_cast<float>((now - starts[i]) * (1 / dissolve_seconds));
    }
  }

  double now = 0;
  std::vector<double> starts;
  std::vector<float> values;
};

/// A game's crowd: spawned over time, 1% playing `hit`, and read in no order, as when sorted by y.
struct IdleCrowd {
  IdleCrowd(const char* text, int count) {
    const Material material = must(parse_material(text));
    for (int i = 0; i < count; ++i) {
      if (i % 1000 == 0) {
        must(world.advance(frame_seconds));
      }
      actors.push_back(world.spawn(material));
    }
    std::shuffle(actors.begin(), actors.end(), std::mt19937(std::mt19937::default_seed + count));
    for (std::size_t i = 0; i < actors.size(); i += 100) {
      must(world.play(actors[i], "hit"));
    }
  }

  void read() {
    reader.reset();
    std::size_t active = 0;
    detail::ActorValues values;
    for (const Actor actor : actors) {
      active += reader.read(detail::Access::state(world), actor, values) && values.active != 0;
    }
    if (active != (actors.size() + 99) / 100) {
      throw std::runtime_error(std::to_string(active) + " actors were read as active");
    }
  }

  World world;
  std::vector<Actor> actors;
  std::vector<std::byte> saved;
  detail::ValueReader reader;
};

/// Bytes an actor, with the fifteen presets: new, after clips, and with a value of its own.
Figures idle_memory(int count) {
  const Material material = must(parse_material(fifteen_presets));
  std::vector<Actor> actors(count);
  const double before = resident_bytes();
  const auto bytes = [&] { return (resident_bytes() - before) / count; };
  World world;
  for (Actor& actor : actors) {
    actor = world.spawn(material);
  }
  Figures figures{{"new_bytes", bytes()}};
  for (const Actor actor : actors) {
    for (const char* clip : {"hit", "crit", "heal", "spawn"}) {
      must(world.play(actor, clip));
    }
  }
  must(world.advance(2));
  must(world.advance(frame_seconds));  // The last advance's events are kept until the next.
  figures.emplace_back("after_clips_bytes", bytes());
  for (const Actor actor : actors) {
    must(world.set(actor, "select.color", Color{1, 0, 0}));
  }
  figures.emplace_back("after_set_bytes", bytes());
  return figures;
}

}  // namespace

Figures run_idle(const Options& options) {
  Figures figures = idle_memory(options.actors);
  IdleCrowd two(two_presets, options.actors);
  IdleCrowd fifteen(fifteen_presets, options.actors);
  const auto compare = [&](const std::string& name, const std::function<void(IdleCrowd&)>& work) {
    const std::vector<double> ms =
        median_ms({{[&] { work(fifteen); }}, {[&] { work(two); }}}, options.frames);
    figures.emplace_back(name + "_ms", ms[0]);
    figures.emplace_back(name + "_over_two", ms[0] / ms[1]);
  };
  compare("read", [](IdleCrowd& crowd) { crowd.read(); });
  compare("save", [](IdleCrowd& crowd) { crowd.saved = crowd.world.save(); });
  compare("restore", [](IdleCrowd& crowd) { must(crowd.world.restore(crowd.saved)); });
  figures.emplace_back("saved_size_over_two", static_cast<double>(fifteen.saved.size()) /
                                                  static_cast<double>(two.saved.size()));
  figures.emplace_back("actors", options.actors);
  return figures;
}

Figures run_advance(const Options& options) {
  const Material material = must(parse_material(R"(
    use = ["hit"]
    clips.burn = { loops = "forever", dissolve.amount = { from = 0, to = 1, duration = 2 } })"));
  std::vector<Actor> actors(options.actors);
  const auto populate = [&](World& world, int one_in) {
    for (int i = 0; i < options.actors; ++i) {
      actors[i] = world.spawn(material);
      if (i % one_in == 0) {
        must(world.play(actors[i], "burn"));
        must(world.seek(actors[i], "burn", CrowdScript::head_start(i, dissolve_seconds)));
      }
    }
  };

  const double bytes_before = resident_bytes();
  World all;
  populate(all, 1);
  for (const Actor actor : actors) {
    must(all.play(actor, "hit"));
  }
  must(all.advance(frame_seconds));
  const double bytes = resident_bytes() - bytes_before;
  for (const Actor actor : actors) {
    must(all.stop(actor, "hit"));
  }

  PlainLoop loop(options.actors);
  loop.advance();
  const std::vector<double> ms = median_ms(
      {{[&] { must(all.advance(frame_seconds)); }}, {[&] { loop.advance(); }}}, options.frames);
  for (int i = 0; i < options.actors; ++i) {
    if (std::abs(must(all.get(actors[i], "dissolve.amount"))[0] - loop.values[i]) > 1e-5) {
      throw std::runtime_error("the plain loop wrote another value for actor " + std::to_string(i));
    }
  }
  World few;
  populate(few, 100);
  const double few_ms = median_ms({{[&] { must(few.advance(frame_seconds)); }}}, options.frames)[0];
  return {{"actors", options.actors},
          {"advance_ms", ms[0]},
          {"loop_ms", ms[1]},
          {"one_percent_ms", few_ms},
          {"advance_over_loop", ms[0] / ms[1]},
          {"one_percent_as_percent", 100 * few_ms / ms[0]},
          {"ns_an_actor", ms[0] * 1e6 / options.actors},
          {"bytes_an_actor", bytes / options.actors}};
}

}  // namespace actorfx::bench
