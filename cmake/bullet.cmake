# Defines palpa_bullet_engine, if Bullet is installed.
