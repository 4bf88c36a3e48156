// Finger posing alone, with no world: a tracked fist is opened until it lies around a ball.
#include <palpa/grasp.h>
#include <palpa/vector_math.h>

#include <stdio.h>
#include <stdlib.h>

static const float ball_radius_metres = 0.035F;
static palpa_error error;

static void check(palpa_result result)
{
    if (result != PALPA_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// From the fingertip's skin to the ball's surface; negative inside it.
static float gap_metres(const palpa_hand_pose *hand, palpa_joint tip, palpa_vec3 centre)
{
    return vec3_distance(hand->joints[tip].position, centre) - hand->radii[tip] -
           ball_radius_metres;
}

int main(void)
{
    // Stands in for your tracker, which sees a fist close on thin air.
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        posture.curl[finger] = 1;
    palpa_hand_pose fist;
    check(palpa_posture_pose(&posture, PALPA_RIGHT, pose_identity, &fist, &error));

    palpa_shape_desc round;
    palpa_shape_desc_init(&round, sizeof round);
    round.kind = PALPA_SHAPE_SPHERE;
    round.radius = ball_radius_metres;
    palpa_shape *ball;
    check(palpa_shape_create(&round, &ball, &error));
    palpa_vec3 centre = pose_apply(fist.joints[PALPA_JOINT_PALM], vec3_make(0, -0.05F, -0.025F));

    palpa_grasp_desc desc;
    palpa_grasp_desc_init(&desc, sizeof desc);
    desc.hand = &fist;
    desc.shape = ball;
    desc.shape_pose.position = centre;
    palpa_grasp grasp;
    check(palpa_grasp_solve(&desc, &grasp, sizeof grasp, &error)); // draw grasp.pose
    palpa_shape_release(ball);

    float widest = 0;
    printf("Millimetres from the ball:  tracked   posed\n");
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        palpa_joint tip = palpa_finger_tip((palpa_finger)finger);
        float gap = gap_metres(&grasp.pose, tip, centre);
        printf("%-27s %7.1f %7.1f\n", palpa_joint_name(tip), 1000 * gap_metres(&fist, tip, centre),
               1000 * gap);
        widest = fmaxf(widest, fabsf(gap));
    }
    return widest < 0.003F ? EXIT_SUCCESS : EXIT_FAILURE;
}
