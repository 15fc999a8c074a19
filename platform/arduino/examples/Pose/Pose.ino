// Rests a car on the ground y = 0.5 sin x, and prints where its front axle is.
#include <trundle.h>

// Lengths are metres in Q16.16. Globals start from zero, as every struct of trundle's must.
trundle_wave wave;
trundle_ground ground;
trundle_vehicle car;
trundle_scene scene;

void setup() {
    wave.amplitude = Q16_RATIO(1, 2);
    wave.wavenumber = Q16_ONE;
    ground.kind = &trundle_waves_kind;
    ground.waves = &wave;
    ground.count = 1;
    car.radius = Q16_RATIO(1, 2);
    car.wheelbase = Q16_INT(2);

    trundle_pose pose;
    trundle_status status = trundle_prepare(&scene, &ground, &car, NULL, 0);
    if (status == TRUNDLE_OK) {
        status = trundle_place(&scene, Q16_ONE, &pose);
    }

    Serial.begin(115200);
    if (status == TRUNDLE_OK) {
        char text[Q16_TEXT_SIZE];
        q16_print(pose.front.centre.x, text);
        Serial.print(F("front axle at x = "));
        Serial.println(text);
    } else {
        // Not trundle_status_text, whose words would take much of an AVR's RAM.
        Serial.print(F("status "));
        Serial.println(status);
    }
}

void loop() {}
