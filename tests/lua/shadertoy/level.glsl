#define LEVEL(count) (float(count) / 255.0)
