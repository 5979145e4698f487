// Sheets as Aseprite exports them with each option that changes which frames they hold.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "actorfx/assets/atlas.hpp"

namespace actorfx {
namespace {

using Animations = std::map<std::string, std::vector<std::size_t>>;

struct TagRange {
  std::string name;
  int from;
  int to;
};

Atlas exported(const std::vector<std::string>& names, const std::vector<TagRange>& tags,
               const std::string& version = "1.3.7") {
  std::string text = R"({"frames": [)";
  for (const std::string& name : names) {
    text += R"({"duration": 50, "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "filename": ")" + name +
            (&name == &names.back() ? "\"}" : "\"},");
  }
  text += R"(], "meta": {"version": ")" + version + R"(", "frameTags": [)";
  for (const TagRange& tag : tags) {
    text += R"({"name": ")" + tag.name + R"(", "from": )" + std::to_string(tag.from) +
            R"(, "to": )" + std::to_string(tag.to) + (&tag == &tags.back() ? "}" : "},");
  }
  return *parse_atlas(text + "]}}");
}

/// The default names of these strips: "hero 0.aseprite" and so on.
std::vector<std::string> strips(const std::vector<std::pair<std::string, std::vector<int>>>& all) {
  std::vector<std::string> names;
  for (const auto& [label, numbers] : all) {
    for (const int number : numbers) {
      names.push_back(label + " " + std::to_string(number) + ".aseprite");
    }
  }
  return names;
}

Animations tags_of(const Atlas& atlas) {
  Animations found;
  for (const AtlasAnimation& animation : atlas.animations) {
    found[animation.name] = animation.frames;
  }
  EXPECT_EQ(found["all"].size(), atlas.frames.size());
  found.erase("all");
  return found;
}

bool warns_of(const Atlas& atlas, const std::string& words) {
  return std::any_of(atlas.warnings.begin(), atlas.warnings.end(), [&](const Error& warning) {
    return warning.message().find(words) != std::string::npos;
  });
}

TEST(Aseprite, AWholeSpriteHasNoWarning) {
  const std::vector<TagRange> tags = {{"attack", 0, 3}, {"hit", 2, 3}};
  for (const auto& names : {strips({{"hero", {0, 1, 2, 3}}}),
                            {"attack_0", "attack_1", "hit_0", "hit_1"},
                            strips({{"hero #attack", {0, 1}}, {"hero #hit", {2, 3}}}),
                            {"0", "1", "2", "3"},
                            {"f10", "f20", "f30", "f40"}}) {
    const Atlas atlas = exported(names, tags);
    EXPECT_EQ(tags_of(atlas), (Animations{{"attack", {0, 1, 2, 3}}, {"hit", {2, 3}}})) << names[0];
    EXPECT_TRUE(atlas.warnings.empty()) << names[0];
  }
}

TEST(Aseprite, OneTagIsFoundByItsFramesNames) {
  const Atlas atlas = exported(strips({{"hero #jump", {0, 1}}}), {{"idle", 0, 1}, {"jump", 2, 3}});
  EXPECT_EQ(tags_of(atlas), (Animations{{"jump", {0, 1}}}));
  EXPECT_EQ(atlas.find_animation("idle").error().cause, "it has no frames for \"idle\"");
}

TEST(Aseprite, TagsPastTheFramesAreCutOrNamed) {
  const Atlas atlas = exported({"0", "1", "2"}, {{"idle", 0, 1}, {"run", 2, 4}, {"jump", 5, 6}});
  EXPECT_EQ(tags_of(atlas), (Animations{{"idle", {0, 1}}, {"run", {2}}}));
  EXPECT_TRUE(warns_of(atlas, "no frames for \"jump\""));
  EXPECT_TRUE(warns_of(atlas, "some frames of \"run\""));
}

TEST(Aseprite, IgnoreEmptyLeavesGapsInTheNumbers) {
  const auto names = strips({{"hero", {0, 1, 3, 4, 5}}});
  const Animations right{{"idle", {0, 1}}, {"run", {2, 3}}};
  EXPECT_EQ(tags_of(exported(names, {{"idle", 0, 1}, {"run", 3, 4}})), right);
  EXPECT_EQ(tags_of(exported(names, {{"idle", 0, 1}, {"run", 2, 3}}, "1.2.25")), right);
  EXPECT_EQ(tags_of(exported(strips({{"hero", {1, 2, 3}}}), {{"idle", 0, 1}, {"run", 2, 3}})),
            (Animations{{"idle", {0}}, {"run", {1, 2}}}));
}

TEST(Aseprite, SplitTagsRepeatAndLeaveOutFrames) {
  const std::vector<TagRange> tags = {{"attack", 1, 3}, {"hit", 2, 3}, {"rest", 5, 5}};
  const Animations right{{"attack", {0, 1, 2}}, {"hit", {3, 4}}, {"rest", {5}}};
  auto names = strips({{"hero #attack", {0, 1, 2}}, {"hero #hit", {0, 1}}});
  names.emplace_back("hero #rest.aseprite");
  EXPECT_EQ(tags_of(exported(names, tags)), right);
  EXPECT_EQ(
      tags_of(exported({"attack_0", "attack_1", "attack_2", "hit_0", "hit_1", "rest_0"}, tags)),
      right);
}

TEST(Aseprite, EachSplitLayerHasTheTags) {
  const Atlas atlas =
      exported(strips({{"hero (Body)", {0, 1, 2}}, {"hero (Hat)", {0, 1, 2}}}), {{"run", 1, 2}});
  EXPECT_EQ(
      tags_of(atlas),
      (Animations{{"run", {1, 2}}, {"Hat/run", {4, 5}}, {"Body", {0, 1, 2}}, {"Hat", {3, 4, 5}}}));
  EXPECT_TRUE(warns_of(atlas, "\"Hat/run\""));
  EXPECT_EQ(tags_of(exported({"0", "1", "0", "1"}, {{"run", 1, 1}})).at("layer2/run").at(0), 3U);
  EXPECT_EQ(tags_of(exported(strips({{"hero (Body) #run", {0, 1}}, {"hero (Hat) #run", {0, 1}}}),
                             {{"run", 1, 2}})),
            (Animations{{"run", {0, 1}}, {"Hat/run", {2, 3}}}));
}

TEST(Aseprite, EachFileHasItsOwnTags) {
  const auto names = strips({{"hero", {0, 1, 2}}, {"slime", {0, 1}}});
  const Animations files{{"hero", {0, 1, 2}}, {"slime", {3, 4}}};
  Animations right = files;
  right.insert({{"idle", {0}}, {"run", {1, 2}}, {"slime/hop", {3, 4}}});
  EXPECT_EQ(tags_of(exported(names, {{"idle", 0, 0}, {"run", 1, 2}, {"hop", 0, 1}})), right);
  const Atlas unclear = exported(names, {{"hop", 0, 1}});
  EXPECT_EQ(tags_of(unclear), files);
  EXPECT_TRUE(warns_of(unclear, "Split Tags"));
}

}  // namespace
}  // namespace actorfx
