#include "ui/controls/setting_control.hpp"

#include <QGridLayout>
#include <QGuiApplication>
#include <QMouseEvent>

#include "core/base/text/spelling.hpp"
#include "core/run/plan.hpp"
#include "ui/controls/data_limits.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr int sliderSteps = 1000;

/// Jumps to where it is clicked, and leaves the wheel to the sidebar unless it has focus.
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

std::vector<Choice> choicesOf(const Setting& setting) {
    std::vector<Choice> choices = setting.choices;
    for (const std::string& word : setting.words) {
        if (setting.choices.empty()) choices.push_back({word, word});
    }
    // The models' and the activations' names are written as they should be.
    for (Choice& choice : choices) {
        if (choice.help.empty()) choice.name = capitalised(choice.name);
    }
    return choices;
}

double twoDigits(double value) {
    return QString::number(value, 'g', 2).toDouble();
}

}  // namespace

SettingControl::SettingControl(Document& document, const Setting& setting)
    : document_(document), setting_(setting), span_(setting.usual) {
    setObjectName(qt(setting.key) + ".row");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setColumnStretch(1, 1);
    const QString name = qt(setting.symbol.empty() ? setting.name : setting.name + " (" + setting.symbol + ")");
    const QString help = tr("%1\n%2: %3.").arg(qt(setting.help), qt(setting.key), qt(setting.rule())) +
                         (setting.numeric() ? tr(" A formula such as 5*d links it to other settings.") : "");
    if (setting.kind == Setting::Kind::flag) {
        grid->addWidget(tick_ = new QCheckBox(qt(setting.name)), 0, 0, 1, 2);
        describe(tick_, qt(setting.key), name, help);
        connect(tick_, &QCheckBox::clicked, this, [this](bool on) {
            if (!document_.set({{setting_.key, on}})) refresh();
        });
        return;
    }
    grid->addWidget(label_ = new QLabel, 0, 0);
    label_->setToolTip(asRichText(help));
    if (setting.numeric()) {
        addNumber(name, help);
        grid->addWidget(slider_, 0, 1);
        grid->addWidget(field_, 0, 2);
        return;
    }
    choice_ = new ChoiceBox(choicesOf(setting), [this](const std::string& word) {
        if (!document_.set({{setting_.key, word}})) refresh();
    });
    describe(choice_, qt(setting.key), name, help);
    grid->addWidget(choice_, 0, 1);
}

void SettingControl::addNumber(const QString& name, const QString& help) {
    slider_ = new Slider;
    slider_->setRange(0, sliderSteps);
    slider_->setSingleStep(sliderSteps / 50);
    slider_->setPageStep(sliderSteps / 10);
    describe(slider_, qt(setting_.key) + ".slider", name, help);
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        const bool dragging = slider_->isSliderDown() || QGuiApplication::mouseButtons() != Qt::NoButton;
        document_.set({{setting_.key, valueAt(position)}}, dragging ? Document::Step::gesture : Document::Step::own);
    });
    connect(&document_, &Document::replaced, this, [this] { anchor_.reset(); });
    connect(slider_, &QSlider::sliderReleased, &document_, &Document::endGesture);
    field_ = new Field([this](const std::string& text) { return document_.set({{setting_.key, text}}); }, 7);
    field_->stepped = [this](int direction) { stepBy(direction); };
    describe(field_, qt(setting_.key), name, help);
}

std::pair<std::vector<double>, std::ptrdiff_t> SettingControl::cursorStops() const {
    const Study& study = document_.study();
    const auto sweep = std::ranges::find(study.sweeps, setting_.key, &Sweep::over);
    if (sweep == study.sweeps.end()) return {};
    const std::vector<double> stops = swept_values(study, document_.curve(), sweep - study.sweeps.begin());
    const double cursor = number_or_zero(document_.value(sweep->over));
    const auto nearest =
        std::ranges::min_element(stops, {}, [&](double stop) { return sweep->distance(stop, cursor); });
    return {stops, nearest - stops.begin()};
}

void SettingControl::stepBy(int direction) {
    if (const auto [stops, place] = cursorStops(); !stops.empty()) {
        document_.set({{setting_.key, stops[std::clamp<std::ptrdiff_t>(place + direction, 0, std::ssize(stops) - 1)]}});
        return;
    }
    const Value value = document_.resolved()[setting_];
    const double now = std::holds_alternative<double>(value) ? std::get<double>(value) : span_.least;
    const double next = setting_.kind == Setting::Kind::whole
                            ? now + direction
                            : valueAt(std::clamp(positionOf(now) + direction * sliderSteps / 20, 0, sliderSteps));
    document_.set({{setting_.key, std::clamp(next, setting_.range.least, setting_.range.most)}});
}

double SettingControl::valueAt(int position) const {
    // A log slider has no zero of its own, so its left end stands for it.
    if (position == 0)
        return setting_.range.least == 0 && !document_.study().sweeps_over(setting_.key) ? 0 : span_.least;
    if (position == sliderSteps) return span_.most;
    const double share = static_cast<double>(position) / sliderSteps;
    const double value = twoDigits(setting_.logarithmic ? span_.least * std::pow(span_.most / span_.least, share)
                                                        : std::lerp(span_.least, span_.most, share));
    return std::clamp(setting_.kind == Setting::Kind::whole ? std::round(value) : value, span_.least, span_.most);
}

int SettingControl::positionOf(double value) const {
    if (value <= span_.least || span_.most == span_.least) return value > 0 && setting_.range.least == 0 ? 1 : 0;
    const double share = setting_.logarithmic ? std::log(value / span_.least) / std::log(span_.most / span_.least)
                                              : (value - span_.least) / (span_.most - span_.least);
    return qRound(sliderSteps * std::min(share, 1.0));
}

void SettingControl::refresh() {
    const Value value = document_.value(setting_.key);
    if (tick_ != nullptr) return tick_->setChecked(std::get<bool>(value));
    const Study& study = document_.study();
    const auto sweep = std::ranges::find(study.sweeps, setting_.key, &Sweep::over);
    const bool own = !setting_.of_curve() && document_.belongsToCurve(setting_.key);

    label_->setText(qt(setting_.title(study.resolved(document_.curve()).stated_problem())) +
                    (sweep != study.sweeps.end() ? " ↔"
                     : own                       ? " *"
                                                 : ""));
    label_->setToolTip(asRichText(sweep != study.sweeps.end()
                                      ? tr("This setting is swept, so its slider moves the cursor.")
                                  : own ? tr("The selected curve has a value of its own, which this control changes.")
                                        : qt(setting_.help)));
    label_->setMinimumWidth(std::max(fontMetrics().horizontalAdvance("Dimension d ↔"),
                                     fontMetrics().horizontalAdvance(label_->text() + " ")));
    if (choice_ != nullptr) return choice_->showKey(value_text(value));

    span_ = rangeOnData(setting_, study.resolved(document_.curve()));
    if (sweep != study.sweeps.end()) {
        std::vector<double> grid = sweep->grid();
        if (setting_.logarithmic) std::erase(grid, 0.0);
        if (grid.size() > 1) span_ = {grid.front(), grid.back()};
    } else if (const auto* given = std::get_if<double>(&value);
               given != nullptr && setting_.quick_sweep_end && study.resolved(document_.curve()).has_truth()) {
        // A costly setting reaches only as far as the study still answers at once, and still shows its point.
        const auto reach = [&] { return std::min(span_.most, std::max(100.0, 5 * anchor_.value_or(0))); };
        if (!anchor_ || *given > reach()) anchor_ = *given;
        span_.most = reach();
    }
    field_->showValue(value_text(value));
    // The slider of a link shows what that comes to at the cursor, and moving it ends the link.
    const Value shown = setting_.is_link(value) ? document_.resolved()[setting_] : value;
    const auto* number = std::get_if<double>(&shown);
    if (number != nullptr && valueAt(slider_->value()) == *number) return;
    const QSignalBlocker quiet(slider_);
    slider_->setValue(number != nullptr ? positionOf(*number) : sliderSteps / 2);
}

}  // namespace descent
