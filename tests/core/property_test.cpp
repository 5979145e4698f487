#include <cmath>
#include <functional>
#include <random>

#include "core/world/value_reader.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

constexpr const char* busy_material = R"(
  use = ["hit", "die"]
  per_actor = ["flash.color", "flow.velocity"]
  effects.flow.velocity = [0.3, -0.7]
  [clips.die]
  hold = true
  markers = [[0.4, "loot"]]
  dissolve.amount = { from = 0, to = 1, duration = 2 }
  [clips.pulse]
  loops = "forever"
  yoyo = true
  markers = [[0, "low"], [0.05, "half"], [0.13, "high"]]
  flash.amount = { from = 0, to = 1, duration = 0.13, ease = "out_elastic" }
  [clips.heal]
  hold = true
  retrigger = "ignore"
  loops = 3
  markers = [[0, "begin"], [0.1, "half"], [0.3, "end"]]
  dissolve.amount = { keys = [[0, 1], [0.1, 0.5, "in_back"], [0.3, 0]] }
  flow.amount = 1
  [clips.menu]
  clock = "real"
  reveals = true
  flow.amount = { from = 1, to = 0, delay = 0.1, duration = 0.4 }
)";

/// Sends random commands to a crowd, and those that concern an actor to a world of its own. The
/// crowd is also saved and restored, and takes each step of time in two parts.
class Twins {
 public:
  Twins(const Material& material, std::uint32_t seed) : material_(material), random_(seed) {}

  void step() {
    const std::uint32_t kind = pick(16);
    Twin& twin = twins_.at(pick(twins_.size()));
    if (!crowd_.alive(twin.in_crowd)) {
      spawn(twin);
    } else if (kind == 0) {
      must(crowd_.despawn(twin.in_crowd));
      must(twin.world.despawn(twin.alone));
    } else if (kind == 1) {
      const auto saved = crowd_.save();
      must(crowd_.play(twin.in_crowd, "die"));
      must(crowd_.play(crowd_.spawn(material_), "hit"));
      must(crowd_.advance(0.37));
      must(crowd_.restore(saved));
      ASSERT_EQ(crowd_.save(), saved);
    } else if (kind < 4) {
      control_all();
    } else if (kind < 8) {
      advance();
    } else {
      const auto command = random_command();
      ASSERT_EQ(failure_of(command(crowd_, twin.in_crowd)),
                failure_of(command(twin.world, twin.alone)));
    }
    compare();
  }

 private:
  struct Twin {
    World world;
    Actor alone;
    Actor in_crowd;
  };
  using Counts = std::map<std::pair<std::string, EventKind>, std::uint32_t>;

  std::uint32_t pick(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
  double share() { return pick(1000) / 999.0; }

  void spawn(Twin& twin) {
    const SpawnOptions options{.seed = pick(99), .group = {pick(3)}};
    twin.in_crowd = crowd_.spawn(material_, options);
    twin.alone = twin.world.spawn(material_, options);
  }

  std::function<Status(World&, Actor)> random_command() {
    const char* clip = std::array{"hit", "die", "pulse", "heal", "menu"}.at(pick(5));
    const double number = share();
    const bool coin = pick(2) == 0;
    PlayOptions options{.delay = pick(3) == 0 ? share() : 0,
                        .speed = pick(3) == 0 ? 0.2 + 3 * share() : 1,
                        .reverse = pick(4) == 0};
    if (pick(4) == 0) {
      options.set = {{"flash.color", Color{static_cast<float>(number), 0, 0}}};
    }
    return [=, kind = pick(17)](World& world, Actor actor) {
      // clang-format off
      switch (kind) {
        case 0: return coin ? world.stop(actor, clip) : world.stop(actor);
        case 1: case 2: return world.seek(actor, clip, 2 * number);
        case 3: return world.set_paused(actor, number < 0.3);
        case 4: return coin ? world.set_time_scale(actor, 2 * number) : world.hit_stop(actor, number / 4);
        case 5: return world.set(actor, coin ? "flash.amount" : "flow.velocity", 3 * number - 1);
        case 6: case 7: return coin ? world.stop(actor, clip, {.fade = number}) : world.stop(actor, {.fade = number});
        case 8: return number < 0.3 ? world.reset(actor) : Status();
        default: return world.play(actor, clip, options);
      }
      // clang-format on
    };
  }

  void control_all() {
    const auto control = [kind = pick(4), group = Group{pick(3)}, number = share()](World& world) {
      if (kind == 0) {
        world.set_paused(group, number < 0.3);
      } else if (kind == 1) {
        must(world.set_time_scale(0.5 + number));
      } else {
        must(kind == 2 ? world.set_time_scale(group, 2 * number) : world.hit_stop(number / 8));
      }
    };
    control(crowd_);
    for (Twin& twin : twins_) {
      control(twin.world);
    }
  }

  static void count_events(const World& world, Actor actor, Counts& counts) {
    for (const Event& event : world.events()) {
      if (event.actor == actor) {
        counts[{std::string(event.clip) + std::string(event.marker), event.kind}] += event.count;
      }
    }
  }

  void advance() {
    const std::array parts = {pick(40) / 144.0, pick(20) / 60.0};
    std::vector<Counts> in_crowd(twins_.size());
    for (const double part : parts) {
      must(crowd_.advance(part));
      for (std::size_t i = 0; i < twins_.size(); ++i) {
        count_events(crowd_, twins_[i].in_crowd, in_crowd[i]);
      }
    }
    for (std::size_t i = 0; i < twins_.size(); ++i) {
      Counts alone;
      must(twins_[i].world.advance(parts[0] + parts[1]));
      count_events(twins_[i].world, twins_[i].alone, alone);
      ASSERT_EQ(in_crowd[i], alone);
    }
  }

  /// One reader goes through the whole crowd, so it must leave nothing of one actor for the next.
  void compare_with_reader(detail::ValueReader& reader, Actor actor, const float* values) {
    detail::ActorValues read;
    ASSERT_EQ(reader.read(detail::Access::state(crowd_), actor, read), crowd_.alive(actor));
    const detail::MaterialData& data = detail::Access::data(material_);
    ASSERT_EQ(read.active, data.active_instances(values));
    const bool flows = (read.active & detail::instance_bit(data.phases.at(0).instance)) != 0;
    for (int i = 0; read.active != 0 && i < data.value_count; ++i) {
      ASSERT_EQ(read.values[i], i < data.slot_floats || flows ? values[i] : 0) << i;
    }
  }

  void compare() {
    detail::ValueReader reader;
    for (const Twin& twin : twins_) {
      std::array<float, 16> in_crowd{};
      std::array<float, 16> alone{};
      ASSERT_EQ(crowd_.values(twin.in_crowd, in_crowd), twin.world.values(twin.alone, alone));
      ASSERT_EQ(in_crowd, alone);
      compare_with_reader(reader, twin.in_crowd, alone.data());
      for (std::size_t i = 0; i < in_crowd.size(); ++i) {
        const bool is_velocity = i == 7 || i == 8;
        ASSERT_TRUE(in_crowd[i] >= (is_velocity ? -64 : 0) && in_crowd[i] <= (is_velocity ? 64 : 1))
            << i;
      }
    }
  }

  const Material& material_;
  std::mt19937 random_;
  World crowd_;
  std::array<Twin, 5> twins_;
};

TEST(Property, AnActorInACrowdEqualsTheSameActorAlone) {
  const Material material = material_of(busy_material);
  for (std::uint32_t seed = 0; seed < 25; ++seed) {
    Twins twins(material, seed);
    for (int step = 0; step < 600; ++step) {
      twins.step();
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace actorfx::test
