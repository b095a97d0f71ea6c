#include "analysis/commute/learned_policy.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>
#include <string>
#include <vector>

namespace throng::commute {
namespace {

struct Layer {
    Eigen::MatrixXd weights;
    Eigen::VectorXd bias;
};

std::vector<Layer> readLayers() {
    const std::map<std::string, const char*> files{
#include "policy_files.inc"
    };
    const auto file = nlohmann::json::parse(files.at("learned"));
    std::vector<Layer> layers;
    for (const nlohmann::json& layer : file.at("layers")) {
        const auto rows = layer.at("weights").get<std::vector<std::vector<double>>>();
        const auto bias = layer.at("bias").get<std::vector<double>>();
        Eigen::MatrixXd weights(rows.size(), rows.front().size());
        for (Eigen::Index row = 0; row < weights.rows(); ++row)
            weights.row(row) = Eigen::RowVectorXd::Map(rows[row].data(), weights.cols());
        layers.push_back({weights, Eigen::VectorXd::Map(bias.data(), weights.rows())});
    }
    return layers;
}

}  // namespace

Point learnedWish(const Observation& observation) {
    static const std::vector<Layer> layers = readLayers();
    Eigen::VectorXd values = Eigen::VectorXf::Map(&observation[Velocity], End - Velocity).cast<double>();
    for (const Layer& layer : layers) {
        values = layer.weights.lazyProduct(values).eval() + layer.bias;
        if (&layer != &layers.back()) values = values.array().tanh();
    }
    const double turn = std::clamp(values[0], -std::numbers::pi, std::numbers::pi);
    const Point ahead(observation[Heading], observation[Heading + 1]);
    const double pace = std::exp(std::clamp(values[1], -4.0, 0.0));
    return pace * (std::cos(turn) * ahead + std::sin(turn) * Point(-ahead.y(), ahead.x()));
}

}  // namespace throng::commute
