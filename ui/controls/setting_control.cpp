#include "ui/controls/setting_control.hpp"

#include <QGuiApplication>
#include <QMouseEvent>

#include "core/run/plan.hpp"
#include "core/views/controls/choice_lists.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr int sliderSteps = SliderScale::steps;

/// A slider that jumps to where it is clicked. Unless it has the focus, the mouse wheel scrolls the sidebar instead.
class Slider : public QSlider {
public:
    Slider() : QSlider(Qt::Horizontal) { setFocusPolicy(Qt::StrongFocus); }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        QMouseEvent jump(event->type(), event->position(), event->globalPosition(), Qt::MiddleButton, Qt::MiddleButton,
                         event->modifiers());
        QSlider::mousePressEvent(event->button() == Qt::LeftButton ? &jump : event);
    }
    void wheelEvent(QWheelEvent* event) override { hasFocus() ? QSlider::wheelEvent(event) : event->ignore(); }
};

}  // namespace

SettingControl::SettingControl(Document& document, const SettingOffer& offer)
    : document_(document), setting_(*offer.setting), range_(setting_.usual) {
    setObjectName(qt(setting_.key) + ".row");
    const QString name = qt(setting_.symbol.empty() ? setting_.name : setting_.name + " (" + setting_.symbol + ")");
    const QString help =
        tr("%1\nIts key is %2, and it must be %3.").arg(qt(setting_.help), qt(setting_.key), qt(setting_.rule())) +
        (setting_.numeric() ? tr(" A formula such as 5*d links it to other settings.") : "");
    if (setting_.numeric()) {
        addNumber(name, help);
        return;
    }
    const auto apply = [this](const Value& value) {
        if (!document_.set({{setting_.key, value}})) showValue();
    };
    if (setting_.kind == Setting::Kind::flag) {
        describe(tick_ = new QCheckBox(qt(setting_.name)), qt(setting_.key), name, help);
        connect(tick_, &QCheckBox::clicked, this, [apply](bool on) { apply(on); });
        lineUp(this, Qt::Horizontal, 6, {tick_});
    } else {
        describe(choice_ = new ChoiceBox(offer.choices, apply), qt(setting_.key), name, help);
        if (setting_.key == "model")
            choice_->makeSearchable([this] { return model_choices(document_.study(), document_.curve()); });
        lineUp(this, Qt::Horizontal, 6, {label_ = new QLabel, choice_}, choice_);
    }
}

void SettingControl::addNumber(const QString& name, const QString& help) {
    slider_ = new Slider;
    slider_->setRange(0, sliderSteps);
    slider_->setSingleStep(sliderSteps / 50);
    slider_->setPageStep(sliderSteps / 10);
    describe(slider_, qt(setting_.key) + ".slider", name, help);
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        const bool dragging = slider_->isSliderDown() || QGuiApplication::mouseButtons() != Qt::NoButton;
        document_.set({{setting_.key, scale().value_at(position)}},
                      dragging ? Document::Step::gesture : Document::Step::own);
    });
    connect(&document_, &Document::replaced, this, [this] { start_.reset(); });
    connect(slider_, &QSlider::sliderReleased, &document_, &Document::endGesture);
    field_ = new Field([this](const std::string& text) { return document_.set({{setting_.key, text}}); }, 7);
    field_->stepped = [this](int direction) { stepBy(direction); };
    describe(field_, qt(setting_.key), name, help);
    lineUp(this, Qt::Horizontal, 6, {label_ = new QLabel, slider_, field_}, slider_);
}

void SettingControl::stepBy(int direction) {
    const Study& study = document_.study();
    const auto sweep = std::ranges::find(study.sweeps, setting_.key, &Sweep::over);
    const std::vector<double> stops = swept_values(study, document_.curve(), sweep - study.sweeps.begin());
    if (sweep != study.sweeps.end() && !stops.empty()) {
        // The document's value of a swept setting is always one of the stops.
        const auto place = std::ranges::find(stops, number_or_zero(document_.value(setting_.key))) - stops.begin();
        document_.set({{setting_.key, stops[std::clamp<std::ptrdiff_t>(place + direction, 0, std::ssize(stops) - 1)]}});
        return;
    }
    const Value value = document_.resolved()[setting_];
    const double now = std::holds_alternative<double>(value) ? std::get<double>(value) : range_.least;
    const double next =
        setting_.kind == Setting::Kind::whole
            ? now + direction
            : scale().value_at(std::clamp(scale().position_of(now) + direction * sliderSteps / 20, 0, sliderSteps));
    document_.set({{setting_.key, std::clamp(next, setting_.range.least, setting_.range.most)}});
}

void SettingControl::display(const SettingOffer& offer) {
    setEnabled(offer.enabled);
    range_ = offer.range;
    if (const Value value = document_.value(setting_.key); offer.expensive && std::holds_alternative<double>(value)) {
        if (!start_ || std::get<double>(value) > offer.slider_end(*start_)) start_ = std::get<double>(value);
        range_.most = offer.slider_end(*start_);
    }
    showValue();
}

void SettingControl::showValue() {
    const Value value = document_.value(setting_.key);
    if (tick_ != nullptr) return tick_->setChecked(std::get<bool>(value));
    const bool swept = document_.study().sweeps_over(setting_.key);
    const bool own = !setting_.of_curve() && document_.belongsToCurve(setting_.key);
    const Resolved values = document_.study().resolved(document_.curve());
    const std::string title = setting_.title(values.stated_problem(), values.model().key);
    label_->setText(qt(title) + (swept ? " ↔" : own ? " *" : ""));
    label_->setToolTip(asRichText(
        swept ? tr("This setting is swept along an axis of the plot, so its slider moves the cursor on the plot.")
        : own ? tr("The selected curve has its own value of this setting. This control changes only that curve.")
              : qt(setting_.help)));
    // The sidebar lines its labels up. Those about a file stand side by side instead.
    if (setting_.group == Setting::Group::file) return;
    label_->setMinimumWidth(std::max(fontMetrics().horizontalAdvance("Dimension d ↔"),
                                     fontMetrics().horizontalAdvance(label_->text() + " ")));
    if (choice_ != nullptr) return choice_->showKey(value_text(value));

    field_->showValue(value_text(value));
    // For a link such as 5*d, the slider shows the link's value at the cursor. Moving the slider replaces the link.
    const Value shown = setting_.is_link(value) ? document_.resolved()[setting_] : value;
    const auto* number = std::get_if<double>(&shown);
    if (number != nullptr && scale().value_at(slider_->value()) == *number) return;
    const QSignalBlocker quiet(slider_);
    slider_->setValue(number != nullptr ? scale().position_of(*number) : sliderSteps / 2);
}

}  // namespace descent
