#include "core/models/make_model.hpp"

#include "core/models/foresight.hpp"
#include "core/models/headway.hpp"
#include "core/models/naive.hpp"
#include "core/models/reynolds.hpp"
#include "core/scenario/model_table.hpp"

namespace throng::detail {
namespace {

struct ModelMaker {
    using Made = std::unique_ptr<MovementModel>;

    Made operator()(const ForesightParameters& parameters) const {
        return std::make_unique<Foresight>(parameters);
    }
    Made operator()(const HeadwayParameters& parameters) const {
        return std::make_unique<Headway>(parameters);
    }
    Made operator()(const ReynoldsParameters& parameters) const {
        return std::make_unique<Reynolds>(parameters);
    }
    Made operator()(const NaiveParameters& parameters) const { return std::make_unique<Naive>(parameters); }
};

}  // namespace

std::unique_ptr<MovementModel> makeModel(const ModelChoice& choice) {
    return std::visit(ModelMaker(), readParameters(choice));
}

}  // namespace throng::detail
